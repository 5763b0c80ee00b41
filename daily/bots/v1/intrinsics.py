"""Single machine instructions and stack memory, which Numba does not offer by itself."""

# mypy: allow-untyped-calls

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import carray, types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
Weights = NDArray[np.int16]

_WORD = ir.IntType(64)


def _on_word(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def instruction(typing_context: Any, word: Any) -> Any:
        return types.int64(types.int64), lambda context, builder, signature, arguments: emit(builder, arguments[0])

    return cast(Callable[[int], int], intrinsic(instruction))


size = _on_word(lambda builder, cards: builder.ctpop(cards))
"""How many cards a mask holds."""
lowest = _on_word(lambda builder, cards: builder.cttz(cards, cgutils.false_bit))
"""A mask's lowest card, or 64 if it has none."""
highest = _on_word(lambda builder, cards: builder.sub(_WORD(63), builder.ctlz(cards, cgutils.false_bit)))
"""A mask's highest card, or -1 if it has none."""


def _array_at(memory: Any, length: int) -> Any:
    return carray(memory, length)


def _scratch(typing_context: Any, length: Any) -> Any:
    if not isinstance(length, types.IntegerLiteral):
        return None
    array_type = types.Array(types.int64, 1, "C")

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        memory = cgutils.alloca_once(builder, _WORD, size=length.literal_value)
        cgutils.memset(builder, memory, _WORD(8 * length.literal_value), 0)
        taking = array_type(types.CPointer(types.int64), types.int64)
        return context.compile_internal(builder, _array_at, taking, (memory, _WORD(length.literal_value)))

    return array_type(length), emit


scratch = cast(Callable[[int], Numbers], intrinsic(prefer_literal=True)(_scratch))
"""A constant number of zeros on the stack, which last until the calling function returns."""
