"""A simulated student, who shares no code with tinyols.

They work a line by one of five methods, always from what they last wrote down. With a calculator,
they round each result. They may slip on one line.
"""

from fractions import Fraction as F
from math import isqrt

from tests.oracles import dot, product, transpose


def root(value):
    return F(isqrt(int(abs(value) * 10**40)), 10**20)


class Student:
    def __init__(self, x, y, places=None, slip_at=None):
        self.x, self.y, self.n, self.places, self.slip_at = x, y, len(x), places, slip_at
        self.lines = [f"x = {self.typed(x)}", f"y = {self.typed(y)}"]
        self.count, self.slipped = 0, None

    def typed(self, value):
        if isinstance(value, list):
            between = "; " if isinstance(value[0], list) else ", "
            return between.join(map(self.typed, value))
        is_decimal = F(value).denominator > 1 and (self.places or F(value).denominator > 10**9)
        return f"{float(value):.{self.places or 6}f}" if is_decimal else str(value)

    def read(self, value):
        return [self.read(v) for v in value] if isinstance(value, list) else F(self.typed(value))

    def spoiled(self, value):
        if isinstance(value, list):
            return [*value[:-1], self.spoiled(value[-1])]
        return value + abs(value) * F(37, 100) + F(13, 10)

    def write(self, name, value, form="{}"):
        """Writes a line, and gives back what the student now believes."""
        if self.count == self.slip_at:
            value, self.slipped = self.spoiled(value), len(self.lines) + 1
        self.count += 1
        text = f"[{self.typed(value)}]" if isinstance(value, list) else self.typed(value)
        self.lines.append(f"{name} = {form.format(text)}")
        return self.read(value)

    def sums(self):
        x, y, n, write = self.x, self.y, self.n, self.write
        sx, sy = write("Σx", sum(x)), write("Σy", sum(y))
        sxx, sxy = write("Σx²", dot(x, x)), write("Σxy", dot(x, y))
        mx, my = write("xbar", sx / n), write("ybar", sy / n)
        Sxx, Sxy = write("Sxx", sxx - sx * sx / n), write("Sxy", sxy - sx * sy / n)
        b = write("b", Sxy / Sxx)
        a = write("a", my - b * mx)
        write("ŷ(10)", a + 10 * b)

    def normal(self):
        X, write = [[1, v] for v in self.x], self.write
        (p, q), (r, s) = write("X^T X", product(transpose(X), X))
        b = write("X^T y", [dot(column, self.y) for column in zip(*X)])
        det = write("det", p * s - q * r)
        inverse = write("inverse", [[s / det, -q / det], [-r / det, p / det]])
        theta = write("θ", [dot(row, b) for row in inverse])
        fitted = write("ŷ", [dot(row, theta) for row in X])
        e = write("residuals", [guess - value for guess, value in zip(fitted, self.y)])
        write("J", write("RSS", dot(e, e)) / (2 * self.n))

    def projection(self):
        A, write = [[1, v] for v in self.x], self.write
        self.lines = [f"A = [{self.typed(A)}]", f"b = ({self.typed(self.y)})"]
        (p, q), (r, s) = write("AᵀA", product(transpose(A), A))
        u, v = write("Aᵀb", [dot(column, self.y) for column in zip(*A)])
        best = write("x̂", [(s * u - q * v) / (p * s - q * r), (p * v - r * u) / (p * s - q * r)])
        shadow = write("p", [dot(row, best) for row in A])
        e = write("e", [value - guess for guess, value in zip(shadow, self.y)])
        write("‖e‖", root(dot(e, e)))

    def inference(self):
        x, y, n, write = self.x, self.y, self.n, self.write
        Sxx = write("Sxx", dot(x, x) - F(sum(x) ** 2, n))
        Sxy = write("Sxy", dot(x, y) - F(sum(x) * sum(y), n))
        total = write("SST", dot(y, y) - F(sum(y) ** 2, n))
        slope = write("b1", Sxy / Sxx)
        explained = write("SSR", slope * Sxy)
        left = write("SSE", total - explained)
        noise = write("MSE", left / (n - 2))
        if noise <= 0:
            raise ZeroDivisionError
        write("t", slope / write("se(b1)", root(noise / Sxx)))
        write("F", explained / noise)

    def descent(self):
        X, theta, write = [[1, v] for v in self.x], [0, 0], self.write
        self.lines += ["α = 1/20", "θ = (0, 0)"]
        for _ in range(2):
            e = [dot(row, theta) - value for row, value in zip(X, self.y)]
            write("J", dot(e, e) / (2 * self.n))
            gradient = write("∇J", [dot(column, e) / self.n for column in zip(*X)])
            theta = write("θ", [t - g / 20 for t, g in zip(theta, gradient)])
