"""Can we reach the bottom of the bowl without an inverse?

Walk downhill: again and again, θ ← θ − α·∇J, where α is the rate. Multiplied out, the cost is
J = ½·θᵀAθ − bᵀθ + c, with A = XᵀX / m, b = Xᵀy / m and c = yᵀy / 2m. So ∇J = Aθ − b.
"""

from dataclasses import dataclass
from fractions import Fraction

from .. import notation, ols
from ..exact import InputError
from ..exact.values import Number, exact
from ..matrix import Matrix
from ..vector import Vector

DIGITS = 30


class DivergenceError(ValueError):
    """The rate is so high that each step overshoots by more than the one before."""


@dataclass(frozen=True)
class Descent:
    """θ and its cost at the start and after each step."""

    thetas: list[Vector]
    costs: list[Fraction]
    rate: Fraction


def descend(
    X: Matrix,
    y: Vector,
    steps: int = 100,
    rate: Number | None = None,
    start: Vector | None = None,
    exact_steps: int = 5,
) -> Descent:
    """Gradient descent on J, from `start` or from zero, at `rate` or at a safe one.

    Exact steps gain digits every time. So after `exact_steps`, θ is rounded at each step to a
    fixed decimal place: the 30th digit of the largest entry that it has had by then.

    >>> walk = descend(ols.design_matrix([1, 2, 3]), Vector([2, 4, 5]), steps=2)
    >>> print(walk.rate, *walk.thetas)
    3/17 (0, 0) (11/17, 25/17) (191/289, 434/289)
    """
    X, y = ols.checked(X, y)
    m = len(y)
    bowl = Bowl(X.T @ X / m, X.T @ y / m, y.dot(y) / (2 * m))
    return bowl.descend(steps, rate, start, exact_steps)


@dataclass(frozen=True)
class Bowl:
    """The cost J = ½·θᵀAθ − bᵀθ + c."""

    A: Matrix
    b: Vector
    c: Fraction

    def cost(self, theta: Vector) -> Fraction:
        return theta.dot(self.A @ theta) / 2 - self.b.dot(theta) + self.c

    def safe_rate(self) -> Fraction:
        """A rate that never overshoots: no direction curves more than A's diagonal adds up to."""
        return 1 / (sum(self.A[j, j] for j in range(len(self.b))) or Fraction(1))

    def round_rate(self) -> Fraction:
        """The highest of 1, 2, 5, 10 … (or of 0.1, 0.2, 0.5 …) that is safe."""
        safe = self.safe_rate()
        power = Fraction(10) ** notation.significant(safe, DIGITS).adjusted()
        return next((power * lead for lead in (5, 2) if power * lead <= safe), power)

    def checked_rate(self, rate: Number) -> Fraction:
        if (alpha := exact(rate)) <= 0:
            raise InputError("the rate must be above 0")
        return alpha

    def checked_start(self, start: Vector) -> Vector:
        """A single number stands for every entry."""
        theta, width = Vector(start), len(self.b)
        if len(theta) not in (1, width):
            needed = notation.count(width, "number")
            raise InputError(f"the start needs {needed}, one for each term, not {len(theta)}")
        return theta if len(theta) == width else Vector([theta[0]] * width)

    def descend(
        self,
        steps: int,
        rate: Number | None = None,
        start: Vector | None = None,
        exact_steps: int = 5,
        may_diverge: bool = False,
    ) -> Descent:
        """A walk that `may_diverge` is followed until J is ten times what it was at the start."""
        alpha = self.safe_rate() if rate is None else self.checked_rate(rate)
        theta = self.checked_start(Vector([0]) if start is None else start)
        thetas, last_place = [theta], None
        for step in range(1, steps + 1):
            gradient = self.A @ theta - self.b
            # This says that the step would raise J. On a bowl, it then rises for ever.
            if alpha * gradient.dot(self.A @ gradient) > 2 * gradient.dot(gradient):
                if not may_diverge:
                    raise DivergenceError(
                        f"the rate {notation.brief(alpha)} diverges: J rises at step {step}. "
                        f"A safe rate is {notation.brief(self.safe_rate())}"
                    )
                if self.cost(theta) > 10 * self.cost(thetas[0]):
                    break
            theta = theta - alpha * gradient
            if step > exact_steps:
                last_place = last_place or _last_place([*thetas, theta])
                theta = Vector([round(entry) for entry in theta / last_place]) * last_place
            thetas.append(theta)
        return Descent(thetas, [self.cost(theta) for theta in thetas], alpha)


def _last_place(thetas: list[Vector]) -> Fraction:
    largest = max(abs(entry) for theta in thetas for entry in theta)
    return Fraction(10) ** (notation.significant(largest, DIGITS).adjusted() + 1 - DIGITS)
