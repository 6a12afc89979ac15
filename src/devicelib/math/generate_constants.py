#!/usr/bin/env python3
"""Writes constants.h: the polynomials and high-precision constants of the math library.

Needs Debian's python3-mpmath and python3-numpy. Run it after changing a fit, and commit both files.
"""

import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import mpmath as mp  # type: ignore[import]
import numpy as np
from numpy.typing import NDArray

mp.mp.prec = 256
Function = Callable[[mp.mpf], mp.mpf]
Array = NDArray[np.float64]
FLOAT, DOUBLE = 24, 53


@dataclass
class Fit:
    """A polynomial P that minimizes the largest `weight * |P - target|`; by default, the relative error."""

    name: str
    meaning: str
    terms: dict[int, int]  # by precision
    interval: tuple[float, float]
    target: Function
    weight: Function | None = None


def rounded(value: mp.mpf, precision: int) -> mp.mpf:
    with mp.workprec(precision):
        return +value


def minimax(basis: Array, values: Array) -> Array:
    """Lawson's algorithm: least squares, reweighted by the error until it is level."""
    scale = np.abs(basis).max(axis=0)
    emphasis = np.ones(len(values))
    for _ in range(200):
        root = np.sqrt(emphasis / emphasis.sum())
        solution: Array = np.linalg.lstsq(basis / scale * root[:, None], values * root, rcond=None)[0] / scale
        error = np.abs(basis @ solution - values)
        emphasis *= error / error.max() + 1e-3
    return solution


def solve(fit: Fit, precision: int) -> tuple[list[mp.mpf], float]:
    """Rounds one coefficient at a time, lowest first, and lets the rest make up for it."""
    low, high = map(mp.mpf, fit.interval)
    count, terms = 400, fit.terms[precision]
    points = [low + (high - low) * mp.sinpi((i + mp.mpf(0.5)) / (2 * count)) ** 2 for i in range(count)]
    targets = [fit.target(x) for x in points]
    weights = [abs(fit.weight(x) if fit.weight else 1 / y) for x, y in zip(points, targets)]
    middle = (low + high) / 2  # powers of x - middle are far better conditioned than powers of x
    coefficients = [mp.mpf(0)] * terms

    def residual() -> Array:
        values = (mp.polyval(coefficients[::-1], x) for x in points)
        return np.array([float(w * (y - value)) for value, y, w in zip(values, targets, weights)])

    for first in [0, 0, *range(terms)]:  # the repeats refine the double-precision solver's answer
        powers = range(terms - first)
        basis = np.array([[float(w * x**first * (x - middle) ** j) for j in powers] for x, w in zip(points, weights)])
        for j, step in enumerate(minimax(basis, residual())):
            for k in range(j + 1):
                coefficients[first + k] += step * mp.binomial(j, k) * (-middle) ** (j - k)
        coefficients[first] = rounded(coefficients[first], precision)
    return coefficients, np.abs(residual()).max()


def of_root(function: Function) -> Function:
    return lambda z: function(mp.sqrt(z))


def odd_tail(name: str, terms: dict[int, int], limit: float, function: Function) -> Fit:
    target, weight = of_root(lambda x: (function(x) - x) / x**3), of_root(lambda x: x**3 / function(x))
    return Fit(f"k{name.title()}", f"{name}(x) = x + x^3 P(x^2)", terms, (0, limit**2), target, weight)


def erfcx(x: mp.mpf) -> mp.mpf:
    return mp.erfc(x) * mp.exp(x * x)


def erfcx_fit(precision: int, terms: int, center: int) -> Fit:
    def scaled(q: mp.mpf) -> mp.mpf:
        x = center * (1 + q) / (1 - q)
        return (1 + 2 * x) * erfcx(x)

    meaning = f"(1 + 2x) erfcx(x) = 1 + P((x - {center}) / (x + {center}))"
    return Fit("kErfcx", meaning, {precision: terms}, (-1, 1), lambda q: scaled(q) - 1, lambda q: 1 / scaled(q))


def erfinv_parts(w: mp.mpf) -> tuple[mp.mpf, mp.mpf]:
    """erfinv(y) and y, where w = -log(1 - y^2)."""
    y = mp.sqrt(-mp.expm1(-w))
    return mp.findroot(lambda x: mp.log(mp.erfc(x)) + w + mp.log1p(y), mp.sqrt(w)), y


def stirling_remainder(u: mp.mpf) -> mp.mpf:
    x = 1 / u
    return x * (mp.loggamma(x) - (x - 0.5) * mp.log(x) + x - mp.log(2 * mp.pi) / 2)


HALF_LN2 = 0.3467
QUARTER_PI = 0.7855
ATANH_LIMIT = 0.1716  # (sqrt(2) - 1) / (sqrt(2) + 1)
LGAMMA_SLOPE = 1 - mp.euler

FITS = [
    Fit("kExp", "exp(r) = 1 + r P(r)", {FLOAT: 5, DOUBLE: 11}, (-HALF_LN2, HALF_LN2),
        lambda r: mp.expm1(r) / r, lambda r: r / mp.exp(r)),
    Fit("kExp2", "exp2(r) = 1 + r P(r)", {FLOAT: 6, DOUBLE: 11}, (-0.5, 0.5),
        lambda r: (2**r - 1) / r, lambda r: r / 2**r),
    Fit("kShortExp2", "exp2(r) = 1 + r P(r)", {DOUBLE: 6}, (-0.5, 0.5), lambda r: (2**r - 1) / r, lambda r: r / 2**r),
    Fit("kExpm1", "expm1(r) = r + r^2 P(r)", {FLOAT: 5, DOUBLE: 11}, (-HALF_LN2, HALF_LN2),
        lambda r: (mp.expm1(r) - r) / r**2, lambda r: r),
    odd_tail("sinh", {FLOAT: 3, DOUBLE: 5}, HALF_LN2, mp.sinh),
    Fit("kCosh", "cosh(x) = 1 + x^2 P(x^2)", {FLOAT: 3, DOUBLE: 5}, (0, HALF_LN2**2),
        of_root(lambda x: (mp.cosh(x) - 1) / x**2), lambda z: z),
    odd_tail("tanh", {FLOAT: 5}, 0.625, mp.tanh),
    Fit("kLog1p", "log(1 + f) = f + f^2 P(f)", {FLOAT: 9}, (-0.2929, 0.4143),
        lambda f: (mp.log1p(f) - f) / f**2, lambda f: f**2 / mp.log1p(f)),
    Fit("kAtanh", "2 atanh(s) = 2s + s^3 P(s^2)", {DOUBLE: 7}, (0, ATANH_LIMIT**2),
        of_root(lambda s: 2 * (mp.atanh(s) - s) / s**3), lambda z: z / 2),
    Fit("kLongAtanh", "2 atanh(s) = 2s + 2/3 s^3 + s^5 P(s^2)", {DOUBLE: 7}, (0, ATANH_LIMIT**2),
        of_root(lambda s: 2 * (mp.atanh(s) - s - s**3 / 3) / s**5), lambda z: z * z / 2),
    Fit("kShortAtanh", "2 atanh(s) / log(2) = s P(s^2)", {DOUBLE: 5}, (0, ATANH_LIMIT**2),
        of_root(lambda s: 2 * mp.atanh(s) / s / mp.ln2)),
    odd_tail("sin", {FLOAT: 3, DOUBLE: 6}, QUARTER_PI, mp.sin),
    Fit("kCos", "cos(x) = 1 + x^2 P(x^2)", {FLOAT: 4, DOUBLE: 7}, (0, QUARTER_PI**2),
        of_root(lambda x: (mp.cos(x) - 1) / x**2), lambda z: z),
    Fit("kSinpi", "sin(pi x) = x P(x^2)", {FLOAT: 5}, (0, 0.25), of_root(lambda x: mp.sinpi(x) / x)),
    Fit("kCospi", "cos(pi x) = 1 + x^2 P(x^2)", {FLOAT: 4}, (0, 0.25),
        of_root(lambda x: (mp.cospi(x) - 1) / x**2), lambda z: z),
    odd_tail("asin", {FLOAT: 5, DOUBLE: 12}, 0.5, mp.asin),
    odd_tail("atan", {FLOAT: 8, DOUBLE: 20}, 1, mp.atan),
    Fit("kErf", "erf(x) = x + x P(x^2)", {FLOAT: 7, DOUBLE: 12}, (0, 1),
        of_root(lambda x: mp.erf(x) / x - 1), of_root(lambda x: x / mp.erf(x))),
    Fit("kLog2Erfc", "log2(erfc(1 + t)) = P(t)", {FLOAT: 7}, (0, 3),
        lambda t: mp.log(mp.erfc(1 + t), 2), lambda t: mp.erfc(1 + t)),
    erfcx_fit(FLOAT, 11, 2),
    erfcx_fit(DOUBLE, 24, 4),
    Fit("kErfinvCenter", "erfinv(y) = y P(w - 3), where w = -log(1 - y^2) < 6", {DOUBLE: 13}, (-3, 3),
        lambda t: mp.fdiv(*erfinv_parts(t + 3))),
    Fit("kErfinvTail", "erfinv(y) = sqrt(w) P(log(w) - 4), where w >= 6", {DOUBLE: 17}, (-2.21, 2.62),
        lambda t: erfinv_parts(mp.exp(t + 4))[0] / mp.exp(t / 2 + 2)),
    Fit("kLgamma", "lgamma(2 + t) = kLgammaSlope t + t^2 P(t)", {DOUBLE: 19}, (-0.5, 0.5),
        lambda t: (mp.loggamma(2 + t) - LGAMMA_SLOPE * t) / t**2, lambda t: t),
    Fit("kStirling", "lgamma(x) = (x - 1/2) log(x) - x + kLogSqrtTwoPi + P(1 / x^2) / x", {DOUBLE: 6}, (0, 0.01),
        of_root(stirling_remainder), mp.sqrt),
]  # fmt: skip

BOTH_PRECISIONS = {"kPi": mp.pi, "kLn2": mp.ln2, "kLn10": mp.ln10, "kLog2E": 1 / mp.ln2, "kLog10E": 1 / mp.ln10}
DOUBLE_ONLY = {
    "kEuler": mp.euler,
    "kLgammaSlope": LGAMMA_SLOPE,
    "kLogPi": mp.log(mp.pi),
    "kLogSqrtTwoPi": mp.log(2 * mp.pi) / 2,
    "kTwoThirds": mp.mpf(2) / 3,
}


def literal(value: mp.mpf, precision: int) -> str:
    digits, exponent = float(value).hex().split("p")
    return f"{digits.rstrip('0').rstrip('.')}p{exponent}{'F' if precision == FLOAT else ''}"


def split(value: mp.mpf, precision: int, *part_precisions: int) -> str:
    """Braced parts whose sum is the value."""
    parts: list[mp.mpf] = []
    for bits in part_precisions or (precision, precision):
        parts.append(rounded(value - sum(parts), bits))
    return "{" + ", ".join(literal(part, precision) for part in parts) + "}"


def constants_for(name: str, precision: int) -> list[str]:
    lines = ["template <>", f"struct Constants<{name}> {{"]
    for key, value in (BOTH_PRECISIONS | (DOUBLE_ONLY if precision == DOUBLE else {})).items():
        lines.append(f"static constexpr Pair<{name}> {key} = {split(value, precision)};")
    lines.append(f"static constexpr {name} kPiParts[] = {split(mp.pi, precision, *[precision] * 3)};")
    lines += ["", "// The high parts are short enough for an exact product with any exponent."]
    for key, value in {"kShortLn2": mp.ln2, "kShortLog10Of2": mp.log10(2)}.items():
        lines.append(f"static constexpr Pair<{name}> {key} = {split(value, precision, precision - 12, precision)};")
    for fit in FITS:
        if precision in fit.terms:
            coefficients, error = solve(fit, precision)
            values = ", ".join(literal(c, precision) for c in coefficients)
            lines += ["", f"// {fit.meaning}, within 2^{np.log2(error):.1f}"]
            lines.append(f"static constexpr {name} {fit.name}[] = {{{values}}};")
    return [*lines, "};", ""]


def bessel_zeros() -> list[str]:
    lines = ["struct BesselZero {", "Pair<double> x;", "double slope;", "};", "", "// The zeros below 8, by order."]
    for name, zero, function in (("J", mp.besseljzero, mp.besselj), ("Y", mp.besselyzero, mp.bessely)):
        rows = []
        for order in (0, 1):
            zeros = [x for x in (zero(order, k) for k in (1, 2, 3)) if x < 8]
            cells = (f"{{{split(x, DOUBLE)}, {literal(function(order, x, 1), DOUBLE)}}}" for x in zeros)
            rows.append("{" + ", ".join(cells) + "}")
        lines.append(f"inline constexpr BesselZero kZerosOf{name}[2][3] = {{{', '.join(rows)}}};")
    return [*lines, ""]


def two_over_pi() -> list[str]:
    count = 20
    with mp.workprec(64 * count + 64):
        bits = int(mp.ldexp(2 / mp.pi, 64 * (count - 1)))
    words = ", ".join(f"{bits >> 64 * k & 2**64 - 1:#018x}" for k in reversed(range(count)))
    return ["// 2 / pi in fixed point; the first word is the integer part.",
            f"inline constexpr uint64_t kTwoOverPiWords[] = {{{words}}};", ""]  # fmt: skip


def main() -> None:
    lines = [
        "// Written by generate_constants.py; change that script, not this file. Coefficients start at degree 0.",
        "#pragma once\n", '#include "devicelib/math/pair.h"\n', "namespace softwarp::devicelib {\n",
        "template <class T>\nstruct Constants;\n",
        *constants_for("float", FLOAT), *constants_for("double", DOUBLE), *bessel_zeros(), *two_over_pi(),
        "}  // namespace softwarp::devicelib\n",
    ]  # fmt: skip
    path = Path(__file__).with_name("constants.h")
    path.write_text("\n".join(lines))
    subprocess.run(["clang-format-22", "-i", path], check=True)


if __name__ == "__main__":
    main()
