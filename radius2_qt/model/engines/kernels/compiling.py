"""Hands functions to numba, and takes and restores the machine code that it makes of them."""

import importlib
import pickle
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from itertools import chain
from typing import Any, TypeVar, cast

import numba
from numba.core import event, serialize
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.runtime import rtsys

from radius2_qt.model.interrupts import allow_interrupt

Function = TypeVar("Function", bound=Callable[..., Any])

_kernels: defaultdict[str, list[Any]] = defaultdict(list)  # by the name of their module


def kernel_helper(function: Function) -> Function:
    """A function that only kernels call. It allocates nothing, so it can skip numba's reference counts."""
    return cast(Function, numba.njit(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)(function))


def inline(function: Function) -> Function:
    """A part of a loop's body. Dissolved into the loop, it can be vectorised and copies no arguments."""
    options = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return cast(Function, numba.njit(**options)(function))


def kernel(function: Function, **options: bool) -> Function:
    """A function that Python calls. It releases the GIL, and its module's `Loader` gives it a cache."""
    compiled = numba.njit(nogil=True, **options)(function)
    _kernels[function.__module__].append(compiled)
    return cast(Function, compiled)


def uncounted_kernel(function: Function) -> Function:
    """A kernel that allocates nothing. Counting references is atomic, and would wait for every write."""
    return kernel(function, _nrt=False)


def kernels_of(modules: Iterable[str]) -> list[Any]:
    """Import these modules, which compiles nothing, and give their `@kernel` functions."""
    return [found for name in modules for found in _kernels[importlib.import_module(name).__name__]]


def address_of(compiled: Any) -> int:
    """Where a loaded kernel's machine code is, for `call_at`."""
    (result,) = compiled.overloads.values()
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


def machine_code(kernels: Iterable[Any]) -> bytes:
    """All that has been compiled of these, in the form that numba's own cache gives each function."""
    results = [list(function.overloads.values()) for function in kernels]
    for result in chain.from_iterable(results):
        if result.library.has_dynamic_globals:
            raise TypeError(f"{result.fndesc.qualname} has an address of this process compiled into it")
    return cast(bytes, serialize.dumps([[result._reduce() for result in each] for each in results]))


def install(code: bytes, kernels: Iterable[Any]) -> None:
    """Give the same kernels their `machine_code`, as `Dispatcher.compile` does with what it finds cached.

    That also imports all of numba's compiler, which takes longer than the rest of the loading.
    """
    with global_compiler_lock:
        for function, overloads in zip(kernels, pickle.loads(code), strict=True):
            context = function.targetctx
            rtsys.initialize(context)
            for reduced in [] if function.overloads else overloads:
                result = CompileResult._rebuild(context, *reduced)
                context.insert_user_function(result.entry_point, result.fndesc, [result.library])
                function.add_overload(result)


def interruptible() -> AbstractContextManager[object]:
    """Lets Ctrl+C stop a compilation before each of numba's passes, where that does no harm."""
    return cast(AbstractContextManager[object], event.install_listener("numba:run_pass", _BeforePass()))


class _BeforePass(event.Listener):  # type: ignore[misc]
    def on_start(self, _event: object) -> None:
        allow_interrupt()

    def on_end(self, _event: object) -> None:
        pass
