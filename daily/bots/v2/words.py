"""Memory and bit instructions for the kernels.

Kernels pass bare pointers to 64-bit words rather than arrays, which makes them quicker both to run and to compile.
"""

# mypy: allow-untyped-calls

from collections.abc import Callable
from typing import Any, Protocol, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

Numbers = NDArray[np.int64]

WORD = ir.IntType(64)
POINTER = types.CPointer(types.int64)
_ZERO_IS_DEFINED = ir.IntType(1)(0)


class Words(Protocol):
    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...


def _counter(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typer(_: Any, mask: Any) -> Any:
        return types.int64(types.int64), lambda context, builder, signature, values: emit(builder, *values)

    return cast(Callable[[int], int], intrinsic(typer))


count = _counter(lambda builder, mask: builder.ctpop(mask))
first = _counter(lambda builder, mask: builder.cttz(mask, _ZERO_IS_DEFINED))
"""The place of the first bit that is set; 64 if none is."""
last = _counter(lambda builder, mask: builder.sub(WORD(63), builder.ctlz(mask, _ZERO_IS_DEFINED)))
"""The place of the last bit that is set; -1 if none is."""


def _picker(comparison: str) -> Callable[[int, int], int]:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.select(builder.icmp_signed(comparison, *values), *values)

    return cast(Callable[[int, int], int], intrinsic(lambda _, a, b: (types.int64(types.int64, types.int64), emit)))


# Numba compiles `min` and `max` as functions of their own, and links them into every caller.
least, most = _picker("<"), _picker(">")


def _pick(_: Any, condition: Any, yes: Any, no: Any) -> Any:
    return types.int64(types.boolean, types.int64, types.int64), lambda c, builder, s, values: builder.select(*values)


def _address(_: Any, array: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return context.make_array(array)(context, builder, values[0]).data

    return (POINTER(array), emit) if array.dtype == types.int64 and array.layout == "C" else None


def _at(_: Any, words: Any, offset: Any) -> Any:
    return POINTER(POINTER, types.int64), lambda context, builder, signature, values: builder.gep(values[0], values[1:])


def _blank(_: Any, length: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        with builder.goto_entry_block():
            words = builder.alloca(WORD, length.literal_value)
            words.align = 64
        byte = ir.IntType(8)
        start = builder.bitcast(words, byte.as_pointer())
        fill = builder.module.declare_intrinsic("llvm.memset", [start.type, WORD])
        builder.call(fill, [start, byte(0), WORD(8 * length.literal_value), ir.IntType(1)(0)])
        return words

    return (POINTER(length), emit) if isinstance(length, types.IntegerLiteral) else None


def _copy(_: Any, source: Any, target: Any, length: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        block = ir.VectorType(WORD, length.literal_value).as_pointer()
        words = builder.load(builder.bitcast(values[0], block), align=8)
        builder.store(words, builder.bitcast(values[1], block), align=8)
        return context.get_dummy_value()

    return (types.none(POINTER, POINTER, length), emit) if isinstance(length, types.IntegerLiteral) else None


pick = cast(Callable[[object, int, int], int], intrinsic(_pick))
"""``yes if condition else no``, without a branch for the processor to guess."""
address = cast(Callable[[Numbers], Words], intrinsic(_address))
"""An array's words."""
at = cast(Callable[[Words, int], Words], intrinsic(_at))
"""The words from an offset on."""
blank = cast(Callable[[int], Words], intrinsic(prefer_literal=True)(_blank))
"""A constant number of zeros, which last until the calling function returns."""
copy = cast(Callable[[Words, Words, int], None], intrinsic(prefer_literal=True)(_copy))
"""Copy a constant number of words, from the first place to the second."""
