"""The functions as callbacks on XLA's own buffers and stream, with a rule for reverse-mode gradients."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental.buffer_callback import buffer_callback

from sigscope._call import SECOND_DERIVATIVE, Call
from sigscope._keywords import settings_of
from sigscope._libraries.base import Library
from sigscope._libraries.numpy import NUMPY

#: Takes the stream, the results to fill, and the inputs.
Work = Callable[..., None]


def _is_on_host(array: Any) -> bool:
    if isinstance(array, jax.core.Tracer):
        return False
    return not isinstance(array, jax.Array) or all(device.platform == "cpu" for device in array.devices())


def _run(work: Work, shapes: Any, inputs: Sequence[Any], vmap_method: str) -> Any:
    if all(map(_is_on_host, jax.tree.leaves(inputs))):
        # Nothing need be compiled, and an error keeps its own kind.
        results = jax.tree.map(lambda shape: np.zeros(shape.shape, shape.dtype), shapes)
        work(0, results, *jax.tree.map(np.asarray, list(inputs)))
        return jax.tree.map(jnp.asarray, results)
    compiled, failure = _compiled(work, shapes, vmap_method)
    if any(isinstance(leaf, jax.core.Tracer) for leaf in jax.tree.leaves(inputs)):
        return compiled(*inputs)
    failure.clear()
    try:
        return jax.block_until_ready(compiled(*inputs))
    except jax.errors.JaxRuntimeError as wrapped:
        raise (failure[0] if failure else wrapped) from None


@functools.lru_cache(maxsize=256)
def _compiled(work: Work, shapes: Any, vmap_method: str) -> tuple[Any, list[Exception]]:
    """With a list that takes the work's own error, which JAX wraps in another."""
    failure: list[Exception] = []

    def callback(context: Any, results: Any, *buffers: Any) -> None:
        is_on_gpu = buffers[0].__dlpack_device__()[0] != 1
        try:
            work(context.stream if is_on_gpu else 0, results, *buffers)
        except Exception as error:
            failure[:] = [error.with_traceback(None)]
            raise

    return jax.jit(buffer_callback(callback, shapes, vmap_method=vmap_method)), failure


def _shape_of(array: Any) -> Any:
    return jax.ShapeDtypeStruct(array.shape, array.dtype)


class _Primitive:
    """One call, whose inputs are x, y and the parameters that are arrays. Any but x may be None."""

    def __init__(self, call: Call, numbers: tuple[float | None, ...]) -> None:
        self.call = call
        self.numbers = numbers  # The parameters that are floats.
        self.apply = jax.custom_vjp(self._values)
        self.apply.defvjp(self._forward, self._backward, symbolic_zeros=True)

    def _parameters(self, arrays: Sequence[Any]) -> list[Any]:
        return [number if array is None else array for number, array in zip(self.numbers, arrays)]

    def _vmap_method(self, inputs: Sequence[Any]) -> str:
        """A mapped axis is one more leading axis, unless something is shared along those."""
        x, y, *arrays = inputs
        is_shared = any(array is not None for array in arrays) or settings_of(self.call.words).needs_fit
        is_uneven = self.call.function == "kernel" and x.shape[:-2] != y.shape[:-2]
        return (
            "sequential"
            if is_shared or is_uneven or self.call.x_layout.lengths or self.call.y_layout.lengths
            else "broadcast_all"
        )

    def _evaluate(self, stream: int, values: Any, x: Any, y: Any, *arrays: Any) -> None:
        self.call.evaluate(x, y, self._parameters(arrays), values, stream)

    def _differentiate(self, stream: int, gradients: Any, cotangent: Any, x: Any, y: Any, *arrays: Any) -> None:
        self.call.differentiate(x, y, self._parameters(arrays), cotangent, gradients, stream)

    def _values(self, *inputs: Any) -> Any:
        x, y = inputs[:2]
        shape = self.call.shape(x.shape, None if y is None else y.shape)
        dtype = x.dtype if y is None else jnp.promote_types(x.dtype, y.dtype)
        return _run(self._evaluate, jax.ShapeDtypeStruct(shape, dtype), inputs, self._vmap_method(inputs))

    def _forward(self, *primals: Any) -> tuple[Any, Any]:
        inputs = [None if primal is None else primal.value for primal in primals]
        # A structure, unlike a flag, is no array to JAX.
        wanted = [() if primal is not None and primal.perturbed else None for primal in primals]
        return self.apply(*inputs), (inputs, wanted)

    def _backward(self, saved: Any, cotangent: Any) -> tuple[Any, ...]:
        inputs, wanted = saved
        if isinstance(cotangent, jax.custom_derivatives.SymbolicZero):
            return (None,) * len(inputs)
        x, y, *arrays = inputs
        shapes = (
            None if wanted[0] is None else _shape_of(x),
            None if wanted[1] is None else _shape_of(y),
            _shape_of(jnp.zeros(3)) if () in wanted[2:] else None,
        )

        @jax.custom_jvp
        def gradients(*operands: Any) -> Any:
            return _run(self._differentiate, shapes, operands, self._vmap_method(inputs))

        gradients.defjvp(_refuse)
        of_x, of_y, of_parameters = gradients(cotangent, *inputs)
        parameters = [
            None if wish is None else of_parameters[place].astype(array.dtype).reshape(array.shape)
            for place, (array, wish) in enumerate(zip(arrays, wanted[2:]))
        ]
        return of_x, of_y, *parameters


def _refuse(primals: Any, tangents: Any) -> Any:
    raise NotImplementedError(SECOND_DERIVATIVE)


_primitive = functools.lru_cache(maxsize=256)(_Primitive)


class Jax(Library):
    name = "JAX"
    namespace = jnp

    def owns(self, value: Any) -> bool:
        return isinstance(value, jax.Array)

    def floats(self, value: Any) -> Any:
        if not self.owns(value):
            return jnp.asarray(NUMPY.floats(value))
        if jnp.issubdtype(value.dtype, jnp.complexfloating):
            raise TypeError(f"paths must hold real numbers, and not {value.dtype}")
        is_narrow = jnp.issubdtype(value.dtype, jnp.floating) and value.dtype != np.float64
        return value.astype(np.float32 if is_narrow else float)

    def apply(self, call: Call, x: Any, y: Any, parameters: Sequence[Any]) -> Any:
        numbers = tuple(value if isinstance(value, float) else None for value in parameters)
        arrays = [None if isinstance(value, float) else value for value in parameters]
        return _primitive(call, numbers).apply(x, y, *arrays)


JAX = Jax()
