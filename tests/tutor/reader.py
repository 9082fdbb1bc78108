"""A reader who checks every equality on the page, with NumPy and a textbook's own definitions."""

import re
from functools import reduce

import numpy as np

from tinyols.formula.writing import text
from tinyols.render.blocks import Equation, Heading, Paragraph, Table


class Unreadable(Exception):
    """A side with dots in it, or with a name that has no single value, such as t or an unknown."""


def truths(X, y, method, w=None, ridge=0, rate=0.0, start=None, steps=0, system=False):
    """What each symbol of a method stands for. `at(θ)` gives those that move with θ."""
    X, y = np.array(X, dtype=float), np.array(y, dtype=float)
    m, k = X.shape
    w = np.ones(m) if w is None else np.array(w, dtype=float)
    ones = next((j for j in range(k) if (X[:, j] == 1).all()), None)
    D = np.diag([float(j != ones) for j in range(k)])
    G, right = X.T @ (w[:, None] * X) + ridge * D, X.T @ (w * y)
    best = np.linalg.pinv(G, 1e-11) @ right
    sign = 1 if method in ("normal", "descent") and not system else -1

    def at(theta):
        r = X @ theta - y
        names = {"ŷ": X @ theta, "p": X @ theta, "r": r, "e": sign * r, "RSS": w @ r**2}
        names["J"] = (w @ r**2 + ridge * theta @ D @ theta) / (2 * m)
        return names | {"∇J": (G @ theta - right) / m}

    names = {
        "X": X,
        "y": y,
        "m": m,
        "n": m,
        "terms": k,
        "w": w,
        "W": np.diag(w),
        "λ": ridge,
        "D": D,
    }
    names |= {"θ*": best, "θ": best, "at": at} | at(best)
    if system or method == "projection":
        names |= {"A": X, "b": y, "x̂": best} | _projection(X)
    if method in ("sums", "inference") and k - (ones is not None) == 1:
        names |= _sums(X[:, k - 1 if ones in (0, None) else 0], y)
    if method == "sums":
        names |= {"a": best[ones or 0], "b": best[0 if ones else -1]}
    if method == "inference":
        names |= _inference(G, y, w, best, names["RSS"], ones)
    if method == "descent":
        walk = [np.zeros(k) if start is None else np.array(start, dtype=float)]
        for _ in range(steps):
            walk.append(walk[-1] - rate * at(walk[-1])["∇J"])
        nearest = walk[-1] + np.linalg.pinv(G, 1e-11) @ (right - G @ walk[-1])
        names |= {"α": rate, "walk": walk, "θ*": nearest}
    return names


def _sums(x, y):
    dx, dy = x - x.mean(), y - y.mean()
    names = {"x": x, "x̄": x.mean(), "ȳ": y.mean(), "Sxx": dx @ dx, "Sxy": dx @ dy, "Syy": dy @ dy}
    names |= {"sx": x.std(ddof=1), "sy": y.std(ddof=1), "sxy": dx @ dy / (len(x) - 1)}
    return names | {"r": dx @ dy / np.sqrt(dx @ dx * (dy @ dy))}


def _projection(X):
    Q, R = np.linalg.qr(X)
    signs = np.sign(np.diag(R))
    Q, R = Q * signs, R * signs[:, None]
    names = {"P": X @ np.linalg.pinv(X), "Q": Q, "R": R}
    for j in range(len(R)):
        number = chr(ord("₁") + j)
        names |= {f"a{number}": X[:, j], f"q{number}": Q[:, j], f"v{number}": Q[:, j] * R[j, j]}
    return names


def _inference(G, y, w, best, rss, ones):
    m, k = len(y), len(best)
    total = w @ (y - (0 if ones is None else w @ y / w.sum())) ** 2
    df, slopes = m - k, k - (ones is not None)
    errors = np.sqrt(rss / df * np.diag(np.linalg.inv(G)))
    names = {"SST": total, "SSE": rss, "SSR": total - rss, "b": best, "se": errors}
    names |= {"df_error": df, "df_model": slopes, "df_total": df + slopes, "s": np.sqrt(rss / df)}
    names |= {"MSR": (total - rss) / np.float64(slopes), "R": np.sqrt(max(0, 1 - rss / total))}
    names |= {"F": names["MSR"] / (rss / df)}
    names["adjusted R²"] = 1 - (rss / df) / (total / (df + slopes))
    for j, (estimate, error) in enumerate(zip(best, errors), 0 if ones == 0 else 1):
        b = f"b{chr(ord('₀') + j)}"
        names |= {b: estimate, f"se({b})": error, f"t({b})": estimate / error}
    return names


def value(node, names):
    if (written := text(node)) in names:
        return names[written]
    if node.kind == "number":
        return float(node.text) if "/" not in node.text else eval(node.text)
    if step := re.fullmatch("θ⁽(.+)⁾", written):
        return names["walk"][int(step[1].translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")))]
    if node.kind in ("name", "label", "relation"):
        raise Unreadable
    parts = [value(part, names) for part in node.parts]
    match node.kind:
        case "sum":
            return sum(parts)
        case "minus":
            return -parts[0]
        case "product":
            return reduce(_times, parts)
        case "quotient":
            return parts[0] / parts[1]
        case "power" if np.ndim(parts[0]) == 2:
            return np.linalg.matrix_power(parts[0], int(parts[1]))
        case "power":
            return parts[0] ** parts[1]
        case "transpose":
            return np.atleast_2d(np.transpose(parts[0]))
        case "subscript" if np.ndim(parts[0]) == 2:
            return parts[0][int(node.text[0]) - 1, int(node.text[1]) - 1]
        case "list":
            return np.array(parts)
        case "grid":
            return np.array(parts)[:, 0] if np.shape(parts)[1] == 1 else np.array(parts)
        case "brackets":
            return parts[0]
        case "call" if node.text in ("J", "∇J"):
            return names["at"](np.atleast_1d(parts[0]))[node.text]
        case "call":
            return FUNCTIONS[node.text](*parts)
    raise Unreadable


FUNCTIONS = {"Σ": np.sum, "√": np.sqrt, "‖": np.linalg.norm, "dot": np.dot, "diag": np.diag}
FUNCTIONS |= {"det": lambda A: np.linalg.det(np.atleast_2d(A)), "exp": np.exp, "mean": np.mean}


def _times(a, b):
    return a @ b if min(np.ndim(a), np.ndim(b)) and 2 in (np.ndim(a), np.ndim(b)) else a * b


def read(document, names):
    """Checks the document, and counts the equalities that it checked."""
    checked, scale = 0, 1 + float(np.abs(names["y"]).max())
    for block in document.blocks:
        if isinstance(block, Heading) and "walk" in names and re.search("Step|got to", block.text):
            step = re.search(r"Step (\d+)", block.text)
            names = names | names["at"](names["walk"][int(step[1]) - 1 if step else -1])
        for left, sign, right in _equalities(block):
            try:
                a, b = (np.ravel(value(side, names)) for side in (left, right))
            except Unreadable:
                continue
            size = max(np.abs(a).max(), *(abs(float(n.value)) for n in left.nodes()), scale)
            slack = size * (1e-7 if sign == "=" else 1e-4)
            assert np.allclose(a, b, rtol=0, atol=slack), f"{text(left)} {sign} {text(right)}"
            checked += 1
    return checked


def _equalities(block):
    if isinstance(block, Equation):
        yield from zip(block.sides, block.signs[1:], block.sides[1:])
    elif isinstance(block, Paragraph):
        for piece in block.pieces:
            if getattr(piece, "text", "") == "=":
                yield piece.parts[0], "=", piece.parts[1]
    elif isinstance(block, Table) and text(block.header[0]) == "row":
        rows = block.rows[:-1] if block.has_totals else block.rows
        for j, heading in enumerate(block.header):
            sign = block.marks[j] or "="
            yield heading, sign, heading._replace(kind="list", text="", parts=[r[j] for r in rows])
            if block.has_totals:
                total = heading._replace(kind="call", text="Σ", parts=[heading])
                yield total, sign, block.rows[-1][j]
