"""The bridge to Numba: a decorator, its cache and three machine instructions."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])
POINTER, INT32 = ir.IntType(8).as_pointer(), ir.IntType(32)


def compiled(function: Function) -> Function:
    """A helper that is compiled into the search."""
    return cast(Function, njit(function, forceinline=True))


def can_cache() -> bool:
    """Whether Numba has a folder to write to. It tries the package's, then the user's."""
    try:
        njit(can_cache, cache=True)
    except RuntimeError:
        return False
    return True


def _count(_typing: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])


def _byte_at(_typing: Any, address: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, args: Any) -> Any:
        return builder.zext(builder.load(builder.inttoptr(args[0], POINTER)), ir.IntType(64))

    return types.int64(types.int64), emit


def _prefetch(_typing: Any, address: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, args: Any) -> None:
        shape = ir.FunctionType(ir.VoidType(), [POINTER, INT32, INT32, INT32])
        function = builder.module.declare_intrinsic("llvm.prefetch", [POINTER], shape)
        builder.call(function, [builder.inttoptr(args[0], POINTER), INT32(0), INT32(3), INT32(1)])

    return types.void(types.int64), emit


count = cast(Callable[[int], int], intrinsic(_count))
byte_at = cast(Callable[[int], int], intrinsic(_byte_at))
prefetch = cast(Callable[[int], None], intrinsic(_prefetch))
