"""Writes random CUDA kernels that are free of races, so that every correct engine gives the same bits for them."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum

BLOCK_SHAPES = [
    (1, 1, 1), (2, 1, 1), (7, 1, 1), (32, 1, 1), (33, 1, 1), (48, 1, 1), (64, 1, 1), (96, 1, 1), (100, 1, 1),
    (128, 1, 1), (256, 1, 1), (1024, 1, 1), (16, 16, 1), (8, 8, 1), (32, 8, 1), (4, 4, 1), (10, 7, 1), (17, 3, 1),
    (1, 40, 1), (2, 33, 1), (48, 2, 1), (64, 4, 1), (5, 3, 2), (4, 4, 4), (8, 2, 5), (1, 1, 9), (16, 3, 2),
]  # fmt: skip

# What every kernel can name. `t` is the linear thread index and `g` the index in the grid; `same[t]` is one value for
# the whole block, though no compiler can know it; `table` is written before the first barrier and only read after it.
PROLOGUE = """\
  __shared__ unsigned table[256], mine[1024], passed[1024], counts[8], lock;
  const unsigned tx = threadIdx.x, ty = threadIdx.y, tz = threadIdx.z, threads = blockDim.x * blockDim.y * blockDim.z;
  const unsigned t = (tz * blockDim.y + ty) * blockDim.x + tx, g = blockIdx.x * threads + t, all = gridDim.x * threads;
  const unsigned lane = t % 32, lanes = min(32u, threads - (t - lane));
  unsigned v0 = in[g], v1 = t, v2 = tx * 3 + ty, v3 = a, u0 = b, u1 = blockIdx.x, own[6] = {1, 2, 3, 4, 5, t};
  unsigned long long wide = t;
  float real = tx;
"""
SHARED_SETUP = """\
  for (unsigned k = t; k < 256; k += threads) table[k] = k * a, counts[k % 8] = 0, lock = 0;
  mine[t] = passed[t] = t;
  __syncthreads();
"""
RESULT = "v0 ^ v1 * 3 ^ v2 * 5 ^ v3 * 7 ^ u0 ^ u1 ^ own[v0 % 6] ^ unsigned(wide >> 7) ^ __float_as_uint(real + 0.f)"


class Together(IntEnum):
    """Which threads are certain to reach a statement together."""

    NONE = 0
    WARP = 1
    BLOCK = 2


@dataclass(frozen=True)
class Place:
    together: Together
    depth: int = 0
    counters: tuple[str, ...] = ()  # of the enclosing loops, each below 16
    may_break: bool = False


class KernelWriter:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.names = 0
        self.budget = self.random.choice([4, 8, 12, 18])
        self.shares = self.chance(0.5)
        self.uses_warps = self.chance(0.4)
        self.returns = self.chance(0.3)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, *options: str) -> str:
        return self.random.choice(options)

    def number(self, *options: int) -> int:
        return self.random.choice(options)

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def variable(self) -> str:
        return self.pick("v0", "v1", "v2", "v3")

    def small(self, place: Place) -> str:
        """A value from 0 to 40 that does not depend on the thread."""
        return self.pick("n", "n", "blockIdx.x", str(self.random.randrange(20)), *place.counters)

    def coordinate(self) -> str:
        return self.pick("tx", "tx", "t", "t", "ty", "g", "lane", "(t / 32)", "(t % 16)", "(t / 4)", "(t >> 4)", "tz")

    def index(self, place: Place) -> str:
        """An index below 2^17, in one of the forms that the vectorizer has a rule for."""
        x, k = self.coordinate(), self.small(place)
        return self.pick(
            f"{x} + {k}",
            f"ty * n + tx + {k}",
            f"(int){x} * {self.number(2, 3, 4, 8, 17)} + (int){k}",
            f"6000 - {x} + {k}",
            f"{x} ^ {k}",
            f"({x} | {self.number(1, 6, 32)}) + {self.coordinate()}",
            f"({x} + {k}) & {self.number(7, 15, 31, 0xFF0)}",
            f"min(max((int){x} - {self.number(1, 3)}, 0), (int)n)",
            f"(unsigned char)({x} + a)",
            f"(unsigned short)({x} + 65530u + {k})",
            f"32768 + (short)({x} + 32760 + {k})",
            f"(size_t){x} + {k}",
            f"{k} * n + {x}",
            f"lane * n + {k}",
            f"{self.pick('g', '(int)g')} / {self.pick('n', '24')} * 7 + g % {self.pick('n', '24', '(n + 9)')}",
            f"{x} / {self.pick('(n + 8)', '(n + 8 + t / 32)')} * 50 + {x} % (n + 8)",
            f"(blockIdx.x * blockDim.x + tx) + ty * n + {k}",
            f"max((int)(blockIdx.x * blockDim.x + tx) - 1, 0) + (g == n ? 0 : {k})",
            f"({x} + top) - top + {k}",
            f"{self.variable()} % 65536",
        )

    def value(self, place: Place, depth: int = 2) -> str:
        if depth == 0 or self.chance(0.2):
            return self.pick(
                self.variable(), self.variable(), self.coordinate(), self.small(place), "u0", "a", "top + t",
                f"in[{self.index(place)}]", f"in[{self.index(place)}]", f"own[{self.pick('v1', 'n', 't')} % 6]",
                f"((const unsigned char*)in)[{self.index(place)}]",
                f"table[({self.index(place)}) % 256]" if self.shares else "b", "mine[t]" if self.shares else "g",
            ).join(("unsigned(", ")"))  # fmt: skip
        left, right = self.value(place, depth - 1), self.value(place, depth - 1)
        return self.pick(
            f"({left} {self.pick('+', '+', '-', '*', '^', '&', '|')} {right})",
            f"({left} {self.pick('+', '-', '*', '^')} {right})",
            f"({left} {self.pick('>>', '<<')} {self.pick('1', '4', '5', f'{right} % 40')})",
            f"({left} {self.pick('/', '%')} {self.pick('3', '16', 'n', f'({right} % 5)')})",
            f"unsigned(int({left}) {self.pick('/', '%', '>>')} {self.pick('7', '(int)n', f'(int({right} % 4) - 1)')})",
            f"{self.pick('min', 'max', '__umulhi')}({left}, {right})",
            f"({self.condition(place, Together.NONE)} ? {left} : {right})",
            f"unsigned((unsigned long long){left} * 3 + {right} >> 9)",
        )

    def condition(self, place: Place, agreed: Together) -> str:
        if agreed == Together.BLOCK:
            return f"{self.pick('u0', 'u1', 'n', 'same[t]')} % {self.number(2, 3)} {self.pick('==', '!=')} 0"
        if agreed == Together.WARP:
            return f"t / 32 % 3 {self.pick('==', '<')} {self.number(1, 2)}"
        x = self.coordinate()
        return self.pick(
            f"{x} {self.pick('<', '>=', '>', '==')} {self.small(place)}",
            f"{x} {self.pick('<', '>=', '<=')} {self.number(16, 31, 32, 64)}",
            f"(int){x} - 2 < (int)n && ty != 1",
            f"{x} % {self.number(2, 3, 4)} == 0",
            f"{self.variable()} % 3 == 1",
            f"{self.variable()} > {self.variable()}",
            f"{x} < 5000 + n",
            f"(int)g - {self.small(place)} {self.pick('>=', '<', '!=')} {self.pick('0', '(int)n', '(int)n * 9')}",
            f"g + {self.pick('top', '3', self.small(place))} {self.pick('<', '>')} {self.pick('n * 20', 'top')}",
            "real < 9.f",
        )

    def compute(self, place: Place) -> str:
        v, value, index = self.variable(), self.value(place), self.index(place)
        k = self.fresh("k")
        return self.pick(
            f"{v} = {value};",
            f"{v} += {value};",
            f"{v} ^= in[{index}];",
            f"own[{self.pick(v, self.small(place))} % 6] += {value};",
            f"wide = wide * 5 + {value} + ((const unsigned long long*)in)[{index}] / ({v} % 9);",
            f"real = real * .5f + float({value} % 100) / 3.f; {v} += int(real * 1e8f);",
            f"{{ uint4 {k} = ((const uint4*)in)[{index}]; {v} += {k}.x ^ {k}.y * 3 ^ {k}.{self.pick('z', 'w')}; }}",
            f"{{ uchar4 {k} = ((const uchar4*)in)[{index}]; {v} += {k}.x + {k}.z * {k}.y; }}",
            f"{{ unsigned {k} = top + {self.coordinate()} + {self.small(place)}; if ({k} < 999) {v} += in[{k}]; }}",
            f"for (unsigned {k} = 0; {k} < n % 5; {k}++) if ((({index}) & 4) == 0) {v} += in[{k}] ^ (({index}) + 4);",
            f"if (tx >= 2) {v} += in[tx - 2];",
            f"{v} += depthOf({value} % 5);",
        )

    def store(self, place: Place) -> str:
        value = self.value(place, 1)
        return self.pick(
            f"out[all + g] += {value};",
            f"out[3 * all - 1 - g] = {value};",
            f"out[4 * all + g * 2 + {self.number(0, 1)}] ^= {value};",
            f"((uint4*)out)[2 * all + g] = make_uint4(v0, v1, {value}, v3);",
            f"((unsigned char*)(out + 12 * all))[g] += {value};",
            f"((uchar4*)out)[13 * all + g] = make_uchar4(v0, v1, v2, {value});",
            f"out[14 * all + blockIdx.x * threads + (t + n) % threads] += {value};",
            f"atomicAdd(&out[15 * all + {self.pick('0', f'{self.variable()} % 4')}], {value});",
            f"atomicMax(&out[15 * all + 4], {value});",
            f"mine[t] += {value};" if self.shares else "",
            f"atomicAdd(&counts[{self.pick('0', f'{self.variable()} % 7')}], {value});" if self.shares else "",
        )

    def locked(self, place: Place) -> str:
        return (
            "while (atomicCAS(&lock, 0u, 1u) != 0) {} "
            f"*(volatile unsigned*)&counts[7] += {self.value(place, 0)}; __threadfence_block(); atomicExch(&lock, 0u);"
        )

    def across_block(self, place: Place) -> str:
        v = self.variable()
        return self.pick(
            f"passed[t] = {self.value(place)}; __syncthreads(); {v} += passed[({self.index(place)}) % threads]; "
            "__syncthreads();",
            f"passed[threads - 1 - t] = {v}; __syncthreads(); {v} = passed[t]; __syncthreads();",
            f"u1 += __syncthreads_{self.pick('count', 'or')}({self.condition(place, Together.NONE)});",
            "__syncthreads();",
        ).join(("__syncthreads(); " if self.uses_warps else "", ""))

    def collective(self, place: Place, mask: str) -> str:
        v, value = self.variable(), self.value(place, 1)
        return self.pick(
            f"{v} += __ballot_sync({mask}, {self.condition(place, Together.NONE)});",
            f"{v} += __{self.pick('any', 'all')}_sync({mask}, {self.condition(place, Together.NONE)});",
            f"{v} += __reduce_{self.pick('add', 'min', 'max', 'xor')}_sync({mask}, {value});",
            f"{v} += __match_any_sync({mask}, {value} % 3);",
            f"{v} += __shfl_sync({mask}, {value}, __ffs({mask}) - 1);",
        )

    def across_warp(self, place: Place) -> str:
        v, value, mask = self.variable(), self.value(place, 1), self.fresh("mask")
        step = self.pick("1", "4", "16", "n % 32", f"{self.variable()} % 32")
        condition = self.condition(place, Together.NONE)
        shared = f"passed[t] = {value}; __syncwarp(); {v} += passed[t - lane + (lane + 3) % lanes]; __syncwarp();"
        return self.pick(
            f"{v} += __shfl{self.pick('', '_up', '_down', '_xor')}_sync(~0u, {value}, {step}, {self.number(8, 32)});",
            f"wide += __shfl_xor_sync(~0u, wide, {step});",
            self.collective(place, "~0u"),
            f"{{ bool c{mask} = {condition}; unsigned {mask} = __ballot_sync(~0u, c{mask}); "
            f"if (c{mask}) {{ {self.collective(place, mask)} }} else {{ {self.collective(place, f'~{mask}')} }} }}",
            f"if ({condition}) {{ {self.store(place)} {v} += __shfl_xor_sync(~0u, {value}, 1); }} "
            f"else {{ {v} ^= __shfl_xor_sync(~0u, v1, 2); }}",
            shared if self.shares else "",
        )

    def narrowed(self, place: Place) -> tuple[Together, Place]:
        agreed = Together(self.number(0, 0, 0, 1, 2, 2))
        together = min(agreed, place.together)
        return agreed, replace(
            place, together=together, depth=place.depth + 1, may_break=place.may_break and place.together == together
        )

    def branch(self, place: Place) -> str:
        agreed, inner = self.narrowed(place)
        otherwise = f" else {{\n{self.statements(inner)}}}" if self.chance(0.4) else ""
        return f"if ({self.condition(place, agreed)}) {{\n{self.statements(inner)}}}{otherwise}"

    def loop(self, place: Place) -> str:
        agreed, inner = self.narrowed(place)
        counter = self.fresh("i")
        limits = {
            Together.BLOCK: ("n % 5", "3", "same[t]", "u1 % 4"),
            Together.WARP: ("t / 32 % 4",),
            Together.NONE: (f"{self.variable()} % 6", "t % 5"),
        }
        inner = replace(inner, counters=(*place.counters, counter), may_break=inner.together == Together.NONE)
        if agreed == Together.BLOCK and self.chance(0.2):
            row = self.pick(f"{self.variable()} += in[(int)t * (int)n + j]", "out[3 * all + g] += in[t * 37 + j]")
            return f"for (int j = 0; j < (int)n; j++) {row} * (j + 1);"
        if agreed == Together.NONE and self.chance(0.4):
            start = self.pick(f"size_t j{counter} = t", f"int j{counter} = tx", f"unsigned j{counter} = g")
            header = f"for ({start}; j{counter} < n * 9; j{counter} += threads + 30)"
            first = f"unsigned {counter} = j{counter} % 16; v0 += in[j{counter}];"
            return f"{header} {{ {first}\n{self.statements(inner)}}}"
        header = f"for (unsigned {counter} = 0, end = {self.pick(*limits[agreed])}; {counter} < end; {counter}++)"
        return f"{header} {{\n{self.statements(inner)}}}"

    def switch(self, place: Place) -> str:
        inner = replace(place, together=Together.NONE, depth=place.depth + 1, may_break=False)
        cases = (f"case {case}: {{\n{self.statements(inner)}}} {self.pick('break;', '')}\n" for case in (0, 1, 3))
        return f"switch ({self.pick(self.variable(), 't', 'n')} % 5) {{\n{''.join(cases)}}}"

    def tangle(self, place: Place) -> str:
        """A loop with two entries."""
        name, inner = self.fresh("knot"), replace(place, together=Together.NONE)
        return (
            f"{{ unsigned {name} = 1 + t % 4; if ({self.condition(inner, Together.NONE)}) goto {name}b;\n"
            f"{name}a: {self.compute(inner)}\n{name}b: {self.compute(inner)} if (--{name}) goto {name}a; }}"
        )

    def leave(self, place: Place) -> str:
        ways = ["break;", "continue;"] if place.may_break else []
        if self.returns:
            ways.append(f"{{ out[g] = {RESULT}; return; }}")
        return f"if ({self.condition(place, Together.NONE)}) {self.pick(*ways)}" if ways else ""

    def uniform_update(self, place: Place) -> str:
        return f"u0 = u0 * 3 + {self.pick('n', 'u1', 'in[u0 % 999]')};" if place.together == Together.BLOCK else ""

    def statements(self, place: Place) -> str:
        kinds: list[Callable[[Place], str]] = [*[self.compute] * 5, self.store, self.store, self.leave]
        if place.depth < 3:
            kinds += [self.branch, self.branch, self.loop, self.loop]
            kinds.extend([self.switch, self.tangle] if self.chance(0.25) else [])
        if place.together == Together.BLOCK:
            kinds += [self.uniform_update] + [self.across_block] * (3 if self.shares else 0)
        if place.together >= Together.WARP and self.uses_warps:
            kinds += [self.across_warp] * 4
        if self.shares and self.chance(0.15):
            kinds.append(self.locked)
        lines: list[str] = []
        for _ in range(self.budget if place.depth == 0 else self.number(1, 2, 3)):
            self.budget -= 1
            if self.budget >= 0 or not lines:
                lines.append((self.random.choice(kinds) if self.budget >= 0 else self.compute)(place))
        return "".join(f"{'  ' * (place.depth + 1)}{line}\n" for line in lines)

    def kernel(self, name: str) -> str:
        body = self.statements(Place(Together.BLOCK))
        counted = "  __syncthreads();\n  v0 += counts[t % 8];\n" if self.shares else ""
        return (
            f"__global__ void {name}(const unsigned* in, const unsigned* same, unsigned* out, unsigned n, unsigned a, "
            f"unsigned b, unsigned top) {{\n{PROLOGUE}{SHARED_SETUP if self.shares else ''}{body}{counted}"
            f"  out[g] = {RESULT};\n}}\n"
        )


def program(seeds: range) -> str:
    """A program that prints, for each seed, a hash of all that its kernel wrote."""
    kernels, launches = [], []
    for seed in seeds:
        writer = KernelWriter(seed)
        kernels.append(writer.kernel(f"kernel{seed}"))
        shape = writer.random.choice(BLOCK_SHAPES)
        launches.append(f"  launch({seed}, kernel{seed}, dim3{shape}, {writer.random.randrange(1, 41)});\n")
    return f'#include "harness.h"\n\n{"".join(kernels)}\nint main() {{\n{"".join(launches)}}}\n'
