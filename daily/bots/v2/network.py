"""Small integer networks.

A decision is described by *digits*: small numbers with names. Each group of digits picks a row of weights, and the
rows are added up to a *layer*. A rating is a layer's positive part, weighed by a second layer, the *gate*. A row is one
vector of 16-bit integers, so this takes nanoseconds, and gives the same result on every processor.
"""

# mypy: allow-untyped-calls

from collections.abc import Callable
from math import prod
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from daily.bots.v2.words import POINTER, WORD, Numbers, Words

WIDTH = 64
LAYER = WIDTH // 4
"""The words in a row or a layer."""
ONE = 256
"""A weight of 1."""

Digits = tuple[int, ...]

ROW = ir.VectorType(ir.IntType(16), WIDTH)


def aligned(words: int) -> Numbers:
    """Zeros that begin on a cache line, so that no row straddles more lines than it must."""
    room = np.zeros(words + 8, np.int64)
    return room[-room.ctypes.data % 64 // 8 :][:words]


class Shape:
    """The rows of one kind of network."""

    def __init__(self) -> None:
        self.groups: list[tuple[int, ...]] = []
        """In the order of their rows: how many values each of the group's digits takes."""

    @property
    def rows(self) -> int:
        return sum(map(prod, self.groups))


class Inputs:
    """Rows of a network for some ``groups`` of digits, such as ``"left place, ours"``.

    ``digits`` has each one's number of values, in the order in which they are given. Greater values count as the last.
    """

    def __init__(self, shape: Shape, digits: dict[str, int], groups: str) -> None:
        self._digits, self._groups = digits, []
        self.group_numbers = range(len(shape.groups), len(shape.groups) + groups.count(",") + 1)
        for names in map(str.split, groups.split(",")):
            self._groups.append((shape.rows, names))
            shape.groups.append(tuple(digits[name] for name in names))

    def rows(self, context: Any, builder: Any, kinds: Any, given: Any) -> list[Any]:
        """Emit the code that finds the rows for a tuple of digits."""
        values = {}
        for place, ((name, size), kind) in enumerate(zip(self._digits.items(), kinds, strict=True)):
            value = context.cast(builder, builder.extract_value(given, place), kind, types.int64)
            values[name] = builder.select(builder.icmp_unsigned("<", value, WORD(size)), value, WORD(size - 1))
        rows = []
        for start, names in self._groups:
            row = WORD(0)
            for name in names:
                row = builder.add(builder.mul(row, WORD(self._digits[name])), values[name])
            rows.append(builder.add(row, WORD(start)))
        return rows

    def adder(self) -> Callable[[Words, Digits, Words, Words], None]:
        """A compiled ``add(network, digits, base, layer)``, which sets the layer to the base plus the digits' rows."""

        def typer(_: Any, network: Any, digits: Any, base: Any, layer: Any) -> Any:
            def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
                total = load_layer(builder, values[2])
                for row in self.rows(context, builder, digits, values[1]):
                    weights = builder.gep(values[0], [builder.mul(row, WORD(LAYER))])
                    total = builder.add(total, load_layer(builder, weights))
                builder.store(total, builder.bitcast(values[3], ROW.as_pointer()), align=8)
                return context.get_dummy_value()

            return types.none(POINTER, digits, POINTER, POINTER), emit

        return cast(Callable[[Words, Digits, Words, Words], None], intrinsic(typer))


def load_layer(builder: Any, words: Any) -> Any:
    return builder.load(builder.bitcast(words, ROW.as_pointer()), align=8)


def _rating(_: Any, layer: Any, gate: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        units, gates = (load_layer(builder, words) for words in values)
        units = builder.select(builder.icmp_signed(">", units, ROW(None)), units, ROW(None))
        wide = ir.VectorType(ir.IntType(32), WIDTH)
        add_up = builder.module.declare_intrinsic(
            f"llvm.vector.reduce.add.v{WIDTH}i32", fnty=ir.FunctionType(wide.element, [wide])
        )
        products = builder.mul(builder.sext(units, wide), builder.sext(gates, wide))
        return builder.sext(builder.call(add_up, [products]), WORD)

    return types.int64(POINTER, POINTER), emit


rating = cast(Callable[[Words, Words], int], intrinsic(_rating))
"""A layer's rating under a gate, in which 1 is `ONE` squared."""
