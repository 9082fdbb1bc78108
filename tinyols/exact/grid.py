"""The base of Matrix: taking values in, shapes and their errors, operators, and printing."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from operator import index
from typing import TYPE_CHECKING, Any, Generic, NoReturn, Self, TypeVar, get_args, overload

from .. import notation
from . import InputError
from .array import Array
from .containers import is_list, listed, table_of
from .entries import Entries
from .indexing import picks

V = TypeVar("V", bound=Entries)
Many = slice | Sequence[int]
MAX_POWER = 10_000
TALL = 50  # past so many rows, a table is no longer hand-sized, and short cuts pay


def _called(ours: str) -> Any:
    """An attribute that other libraries have, and that says what it is called here."""

    def refuse(_: Any) -> NoReturn:
        raise AttributeError(f"here that is called {ours}")

    return property(refuse)


class Grid(Array, Generic[V]):
    """Vectors of the kind V, all of one length, which are either the rows or the columns."""

    _vector: type[V]
    height: int
    width: int

    inv = _called("A.inverse()")
    det = _called("A.determinant()")

    if TYPE_CHECKING:  # the mathematics, which Matrix supplies

        @property
        def rows(self) -> tuple[V, ...]: ...
        @property
        def columns(self) -> tuple[V, ...]: ...
        def transpose(self) -> Self: ...
        def inverse(self) -> Self: ...
        def times_matrix(self, other: Any) -> Self: ...
        def times_vector(self, v: V) -> V: ...
        @staticmethod
        def identity(size: int) -> Any: ...

    def __init_subclass__(cls) -> None:
        """From `class Matrix(Grid[Vector])`, learn that its rows are Vectors."""
        for base in vars(cls).get("__orig_bases__", ()):
            (cls._vector,) = get_args(base)

    def __new__(cls, rows: Iterable[Iterable[Any]]) -> Self:
        return rows if type(rows) is cls else cls._made(listed(rows), by_rows=True)

    @classmethod
    def from_columns(cls, columns: Iterable[Iterable[Any]]) -> Self:
        """The matrix with these columns."""
        return cls._made(listed(columns), by_rows=False)

    @classmethod
    def _made(cls, vectors: Sequence[Any], by_rows: bool) -> Self:
        """A matrix that holds these as its rows, or as its columns."""
        kind = cls._vector
        lengths = {len(v.numerators) if type(v) is kind else 0 for v in vectors}
        if len(lengths) != 1 or 0 in lengths:  # they are yet to be read, or to be refused
            table = table_of(vectors, "row" if by_rows else "column")
            is_many_short_lists = len(table) > TALL and len(table[0]) < TALL
            if is_many_short_lists:  # a few long ones are read much faster, so keep the other view
                table, by_rows = list(zip(*table)), not by_rows
            vectors = [
                kind(values, f"row {k}, column {{}}" if by_rows else f"row {{}}, column {k}")
                for k, values in enumerate(table, 1)
            ]
        length = len(vectors[0].numerators)
        made = object.__new__(cls)
        if by_rows:
            vars(made).update(rows=tuple(vectors), height=len(vectors), width=length)
        else:
            vars(made).update(columns=tuple(vectors), height=length, width=len(vectors))
        return made

    def __setattr__(self, name: str, value: Any) -> NoReturn:
        raise AttributeError("a Matrix never changes: make a new one")

    # Shapes

    @property
    def shape(self) -> tuple[int, int]:
        """How many rows, and how many columns."""
        return self.height, self.width

    def square_size(self, wanted: str) -> int:
        """The size of a square matrix. Any other shape cannot have what is `wanted`."""
        if self.height != self.width:
            shape = f"{self.height}×{self.width}"
            raise InputError(f"only a square matrix has {wanted}, and this one is {shape}")
        return self.width

    def _mismatch(self, verb: str, shape: tuple[int, int]) -> InputError:
        return InputError("cannot {} a {}×{} and a {}×{}".format(verb, *self.shape, *shape))

    def beside(self, other: Self) -> Self:
        """[A | B]: each row of A, followed by that row of B."""
        other = type(self)(other)
        if self.height != other.height:
            raise self._mismatch("solve with", other.shape)
        return type(self)([mine.joined(theirs) for mine, theirs in zip(self.rows, other.rows)])

    # Operators

    @property
    def T(self) -> Self:
        return self.transpose()

    def plus(self, other: Any) -> Self:
        other = type(self)(other)
        if self.shape != other.shape:
            raise self._mismatch("add or subtract", other.shape)
        return type(self)([mine + theirs for mine, theirs in zip(self.rows, other.rows)])

    def scaled(self, top: int, bottom: int) -> Self:
        return type(self)([row.scaled(top, bottom) for row in self.rows])

    def __sub__(self, other: Any) -> Self:
        return self + -type(self)(other)

    def _operand(self, value: Any) -> Self | V:
        """Rows of numbers as a matrix, and a list of numbers as a vector."""
        items = listed(value)
        return type(self)(items) if items and is_list(items[0]) else self._vector(items)

    @overload
    def __matmul__(self, other: Self) -> Self: ...
    @overload
    def __matmul__(self, other: V) -> V: ...
    def __matmul__(self, other: Any) -> Any:
        if type(other) is type(self):
            if self.width != other.height:
                raise self._mismatch("multiply", other.shape)
            if self.width > TALL and self.rows == other.columns:
                return self._times_own_transpose()
            return self.times_matrix(other)
        if type(other) is self._vector:
            if self.width != len(other.numerators):
                raise self._mismatch("multiply", (len(other), 1))
            return self.times_vector(other)
        return self @ self._operand(other)

    def _times_own_transpose(self) -> Self:
        """The same as `times_matrix`, in half the time: u·v is v·u, so each is found once."""
        dots = {}
        for (i, u), (j, v) in combinations_with_replacement(enumerate(self.rows), 2):
            dots[i, j] = dots[j, i] = u.dot(v)
        return type(self)([[dots[i, j] for j in range(self.height)] for i in range(self.height)])

    def __rmatmul__(self, other: Any) -> Any:
        """v @ A takes v as a row."""
        left: Any = other if type(other) is self._vector else self._operand(other)
        return left @ self if isinstance(left, Grid) else (type(self)([left]) @ self).rows[0]

    def __pow__(self, power: int) -> Self:
        size = self.square_size("powers")
        if not hasattr(power, "__index__") or abs(index(power)) > MAX_POWER:
            raise InputError(f"a matrix's power is a whole number, up to a limit of ±{MAX_POWER:,}")
        if power == 0:
            return type(self)(self.identity(size))
        if power < 0:
            return self.inverse() ** -power
        if power == 1:
            return self
        half = self ** (power // 2)
        return half @ half @ self if power % 2 else half @ half

    # Looking inside

    def __len__(self) -> int:
        return self.height

    def __iter__(self) -> Iterator[V]:
        return iter(self.rows)

    def tolist(self) -> list[list[Fraction]]:
        return [list(row) for row in (self.rows if "rows" in vars(self) else zip(*self.columns))]

    @overload
    def __getitem__(self, where: tuple[int, int]) -> Fraction: ...
    @overload
    def __getitem__(self, where: int | tuple[int, Many] | tuple[Many, int]) -> V: ...
    @overload
    def __getitem__(self, where: slice | list[int] | tuple[Many, Many]) -> Self: ...
    def __getitem__(self, where: Any) -> Any:
        if type(where) is tuple and list(map(type, where)) == [int, int]:
            return self._entry(*where)
        down, across = picks(where, self.shape)
        if isinstance(down, list) and isinstance(across, list):
            return self._vector([self._entry(i, j) for i, j in _paired(down, across)])
        if isinstance(across, int):
            return self.columns[across][down]
        if isinstance(down, int) and "rows" in vars(self):
            return self.rows[down][across]
        chosen = range(self.width)[across] if isinstance(across, slice) else across
        if isinstance(down, int):
            return self._vector([self._entry(down, j) for j in chosen])
        return self.from_columns([self.columns[j][down] for j in chosen])

    def _entry(self, i: int, j: int) -> Fraction:
        """One entry, from whichever view is already there."""
        return self.rows[i][j] if "rows" in vars(self) else self.columns[j][i]

    def __eq__(self, other: object) -> bool:
        return self.rows == other.rows if isinstance(other, Grid) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.rows)

    def __reduce__(self) -> tuple[Any, ...]:  # how pickle and copy make it again
        return self.from_columns, (self.columns,)

    def __str__(self) -> str:
        return notation.grid_text([list(map(notation.in_full, row)) for row in self.tolist()])

    def __repr__(self) -> str:
        return notation.python("Matrix", self.tolist())

    def glance(self) -> list[list[str]]:
        return notation.glance(self.height, self.width, self._entry)


def _paired(down: list[int], across: list[int]) -> Iterator[tuple[int, int]]:
    """Two lists of positions pick entries pair by pair. A list of one goes with all the other."""
    if len(down) == 1:
        down = down * len(across)
    elif len(across) == 1:
        across = across * len(down)
    if len(down) != len(across):
        raise IndexError(f"{len(down)} rows cannot be paired with {len(across)} columns")
    return zip(down, across)
