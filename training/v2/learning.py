"""Gradient descent for the networks of `daily.bots.v2.network`.

Ratings are always worked out with the rounded weights that the bots use. While it is being fitted, each row is the sum
of a part of its own and of parts that it shares with similar rows, so that rare situations learn from common ones.
"""

# mypy: allow-untyped-calls

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import product
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic
from numpy.typing import NDArray

from daily.bots.v2.network import ONE, ROW, WIDTH, Digits, Inputs, Shape, load_layer
from daily.bots.v2.words import POINTER, WORD, Numbers, Words

Floats = NDArray[np.float32]

SLOPE = WIDTH // 2
"""The words in a row of slopes, which are 32-bit floats."""

_FLOATS = ir.VectorType(ir.FloatType(), WIDTH)


def _add_to(builder: Any, words: Any, change: Any) -> None:
    place = builder.bitcast(words, _FLOATS.as_pointer())
    builder.store(builder.fadd(builder.load(place, align=4), change), place, align=4)


def pusher(inputs: Inputs) -> Callable[[Words, Digits, Words], None]:
    """A compiled ``push(slopes, digits, slope)``, which adds the slope to each of the digits' rows."""

    def typer(_: Any, slopes: Any, digits: Any, slope: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            change = builder.load(builder.bitcast(values[2], _FLOATS.as_pointer()), align=4)
            for row in inputs.rows(context, builder, digits, values[1]):
                _add_to(builder, builder.gep(values[0], [builder.mul(row, WORD(SLOPE))]), change)
            return context.get_dummy_value()

        return types.none(POINTER, digits, POINTER), emit

    return cast(Callable[[Words, Digits, Words], None], intrinsic(typer))


def _pull(_: Any, layer: Any, gate: Any, force: Any, layer_slope: Any, gate_slope: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        units, gates = load_layer(builder, values[0]), load_layer(builder, values[1])
        active = builder.icmp_signed(">", units, ROW(None))
        scale = builder.insert_element(_FLOATS(None), builder.fmul(values[2], ir.FloatType()(1 / ONE)), WORD(0))
        scale = builder.shuffle_vector(scale, scale, ir.VectorType(ir.IntType(32), WIDTH)(None))
        for other, slope in ((gates, values[3]), (units, values[4])):
            factor = builder.sitofp(builder.select(active, other, ROW(None)), _FLOATS)
            _add_to(builder, slope, builder.fmul(factor, scale))
        return context.get_dummy_value()

    return types.none(POINTER, POINTER, types.float32, POINTER, POINTER), emit


pull = cast(Callable[[Words, Words, float, Words, Words], None], intrinsic(_pull))
"""``pull(layer, gate, force, layer_slope, gate_slope)`` adds to the slopes what would raise the rating, times force."""


@njit(fastmath=True, error_model="numpy")
def _step(parts: Floats, owners: Numbers, slopes: Floats, rate: float, decay: Floats, ease: Floats, age: int) -> None:
    """Adam. ``parts[part]`` holds its weights, their slope, and the running means of the slope and its square."""
    for row in range(len(slopes)):
        if slopes[row, 0] != 0 or slopes[row].any():
            for part in owners[row]:
                if part >= 0:
                    for unit in range(WIDTH):
                        parts[part, 1, unit] += slopes[row, unit]
            slopes[row] = 0
    unbias, pace = np.float32(1 / (1 - 0.997**age)), np.float32(rate)
    for part in range(len(parts)):
        keep, floor = np.float32(1 - rate * decay[part]), ease[part]
        for unit in range(WIDTH):
            slope = parts[part, 1, unit] + np.float32(1e-9)
            mean = parts[part, 2, unit] + np.float32(0.15) * (slope - parts[part, 2, unit])
            square = parts[part, 3, unit] + np.float32(0.003) * (slope * slope - parts[part, 3, unit])
            parts[part, 0, unit] = keep * parts[part, 0, unit] + pace * mean / (np.sqrt(unbias * square) + floor)
            parts[part, 1, unit], parts[part, 2, unit], parts[part, 3, unit] = 0, mean, square


@njit(fastmath=True)
def _round(parts: Floats, owners: Numbers, rows: NDArray[np.int16]) -> None:
    total = np.zeros(WIDTH, np.float32)
    for row in range(len(rows)):
        total[:] = 0
        for part in owners[row]:
            if part >= 0:
                for unit in range(WIDTH):
                    total[unit] += parts[part, 0, unit]
        for unit in range(WIDTH):
            rows[row, unit] = np.rint(total[unit] * np.float32(ONE))


class Learner:
    """Fits some networks, which lie end to end in ``words``.

    Each is given as its shape, its gate's inputs, and the names of the families with which it shares its rows.
    """

    def __init__(self, words: Numbers, networks: Iterable[tuple[Shape, Inputs, Sequence[Hashable]]]) -> None:
        numbers: dict[Hashable, int] = {}
        networks_of: dict[int, int] = {}
        owners, gate_rows = [], []
        for network, (shape, gate, families) in enumerate(networks):
            for group, sizes in enumerate(shape.groups):
                for digits in product(*map(range, sizes)):
                    keys: list[Hashable] = [("own", network, group, digits)]
                    keys += [("family", family, group, digits) for family in families]
                    keys += [("digit", network, group, digit) for digit in enumerate(digits) if len(digits) > 1]
                    owners.append([numbers.setdefault(key, len(numbers)) for key in keys])
                    for part in owners[-1]:
                        networks_of.setdefault(part, network)
                    gate_rows.append(group in gate.group_numbers)
        self._owners = np.array([row + [-1] * (max(map(len, owners[:1])) + 6 - len(row)) for row in owners])
        self._networks = np.array([networks_of[part] for part in range(len(numbers))])
        self._decay = np.array([0.03 if key[0] == "own" else 0.004 for key in cast(Any, numbers)], np.float32)
        self.rows = words.view(np.int16).reshape(-1, WIDTH)
        self.parts = np.zeros((len(numbers), 4, WIDTH), np.float32)
        self.parts[:, 0] = np.random.default_rng(0).normal(0, 0.02, (len(numbers), WIDTH))
        # Half of the units begin in favour of a move, and half against.
        self.parts[self._owners[gate_rows, 0], 0] = 0
        shared = self._owners[gate_rows, 1]
        self.parts[shared[shared >= 0], 0] = np.resize([0.03, -0.03], WIDTH)
        self._slopes = np.zeros(self.rows.shape, np.float32)
        self.slopes: Numbers = self._slopes.view(np.int64).ravel()
        self._age = 0
        self.round()

    def forget(self) -> None:
        """Before slopes of another size: drop what Adam has learned of the earlier ones."""
        self.parts[:, 1:], self._age = 0, 0

    def round(self) -> None:
        _round(self.parts, self._owners, self.rows)

    def step(self, rate: float, ease: float | Sequence[float]) -> None:
        """Follow the slopes, and clear them. Parts whose slope is usually below ``ease`` move more slowly.

        There may be one ease for each network.
        """
        self._age += 1
        eases = np.resize(np.array(ease, np.float32), self._networks.max() + 1)[self._networks]
        _step(self.parts, self._owners, self._slopes, rate, self._decay, eases, self._age)
        self.round()

    def used_rows(self) -> NDArray[np.int16]:
        """The weights, with zeros, which take no room in a file, in the rows that play has hardly ever reached."""
        return np.where(self.parts[self._owners[:, 0], 3].max(axis=1, keepdims=True) > 1e-12, self.rows, 0)
