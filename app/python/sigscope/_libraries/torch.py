"""The functions as PyTorch's custom operators, so that autograd and `torch.compile` see through them.

An operator costs a few hundred microseconds a step, so plain tensors outside any tracer take `_Eager` instead.
"""

import ast
import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, cast

import torch
from torch import Tensor

from sigscope._call import SECOND_DERIVATIVE, Call, Layout
from sigscope._keywords import Words
from sigscope._libraries.base import Library, checked_words
from sigscope._libraries.numpy import NUMPY

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _constant(function: _Function) -> _Function:
    """`torch.compile` calls it once, and does not trace it."""
    return cast(_Function, torch.compiler.assume_constant_result(function))


@_constant
def _constant_words(keywords: Mapping[str, Any]) -> Words:
    return checked_words(keywords)


@_constant
def _constant_text(function: str, words: Words, x_rest: Any, y_rest: Any, is_lenient: bool) -> str:
    """An operator takes no objects. Lengths travel apart, as they may be symbolic."""
    return repr((function, words, x_rest, y_rest, is_lenient))


_parsed = functools.lru_cache(maxsize=64)(ast.literal_eval)


def _call_of(text: str, x_lengths: Sequence[int], y_lengths: Sequence[int]) -> Call:
    function, words, x_rest, y_rest, is_lenient = _parsed(text)
    return Call(function, words, Layout(tuple(x_lengths), *x_rest), Layout(tuple(y_lengths), *y_rest), is_lenient)


def stream_of(tensor: Tensor) -> int:
    return torch.cuda.current_stream(tensor.device).cuda_stream if tensor.is_cuda else 0


class _Lent:
    """A tensor for work on its current stream. Its own `__dlpack__` is slower, as it orders streams."""

    def __init__(self, tensor: Tensor) -> None:
        self.tensor = tensor.resolve_neg()
        self.shape = tensor.shape

    def __dlpack__(self, **_: Any) -> Any:
        return torch.utils.dlpack.to_dlpack(self.tensor)  # type: ignore[attr-defined]


def _lent(tensors: Sequence[Tensor | None]) -> list[Any]:
    return [None if tensor is None else _Lent(tensor) for tensor in tensors]


def _empty_values(call: Call, x: Tensor, y: Tensor | None) -> Tensor:
    if y is None:
        return x.new_empty(call.shape(x.shape, None))
    dtype = torch.promote_types(x.dtype, y.dtype)
    return (y if x.device.type == "cpu" else x).new_empty(call.shape(x.shape, y.shape), dtype=dtype)


@torch.library.custom_op("sigscope::evaluate", mutates_args=())
def _evaluate(
    x: Tensor,
    y: Tensor | None,
    sigma: Tensor | None,
    scale: Tensor | None,
    time_weight: Tensor | None,
    text: str,
    x_lengths: Sequence[int],
    y_lengths: Sequence[int],
) -> Tensor:
    call = _call_of(text, x_lengths, y_lengths)
    values = _empty_values(call, x, y)
    first, second, *parameters = _lent([x, y, sigma, scale, time_weight])
    call.evaluate(first, second, parameters, values, stream_of(values))
    return values


@_evaluate.register_fake
def _(x: Tensor, y: Tensor | None, *others: Any) -> Tensor:
    return _empty_values(_call_of(*others[3:]), x, y)


def _empty_gradients(x: Tensor, y: Tensor | None, wanted: Sequence[bool]) -> tuple[Tensor, Tensor, Tensor]:
    """Those of x, y and the parameters. An operator cannot leave one out, so it is then empty."""
    return (
        x.new_empty(x.shape if wanted[0] else 0),
        y.new_empty(y.shape) if y is not None and wanted[1] else x.new_empty(0),
        torch.zeros(3 if wanted[2] else 0, dtype=torch.float64, device="cpu"),
    )


@torch.library.custom_op("sigscope::differentiate", mutates_args=())
def _differentiate(
    x: Tensor,
    y: Tensor | None,
    sigma: Tensor | None,
    scale: Tensor | None,
    time_weight: Tensor | None,
    text: str,
    x_lengths: Sequence[int],
    y_lengths: Sequence[int],
    cotangent: Tensor,
    wanted: Sequence[bool],
) -> tuple[Tensor, Tensor, Tensor]:
    gradients = _empty_gradients(x, y, wanted)
    first, second, *parameters = _lent([x, y, sigma, scale, time_weight])
    targets = [gradient if is_wanted else None for gradient, is_wanted in zip(gradients, wanted)]
    _call_of(text, x_lengths, y_lengths).differentiate(
        first, second, parameters, _Lent(cotangent.contiguous()), targets, stream_of(cotangent)
    )
    return gradients


@_differentiate.register_fake
def _(x: Tensor, y: Tensor | None, *others: Any) -> tuple[Tensor, Tensor, Tensor]:
    return _empty_gradients(x, y, others[-1])


def _save(ctx: Any, inputs: Sequence[Any], output: Tensor) -> None:
    """Only the inputs are kept: the backward pass solves again."""
    ctx.save_for_backward(*inputs[:5])
    ctx.others = inputs[5:]


def _backward(ctx: Any, cotangent: Tensor) -> tuple[Any, ...]:
    tensors = ctx.saved_tensors
    needs = ctx.needs_input_grad
    wanted = [needs[0], needs[1], any(needs[2:5])]
    of_x, of_y, of_parameters = _differentiate(*tensors, *ctx.others, cotangent, wanted)
    parameters = [
        of_parameters[place].to(tensor).reshape(tensor.shape) if needs[2 + place] else None
        for place, tensor in enumerate(tensors[2:])
    ]
    return of_x if wanted[0] else None, of_y if wanted[1] else None, *parameters, None, None, None


def _refuse(ctx: Any, *cotangents: Tensor) -> None:
    raise NotImplementedError(SECOND_DERIVATIVE)


_evaluate.register_autograd(_backward, setup_context=_save)
_differentiate.register_autograd(_refuse)


def _operator_arguments(call: Call, x: Tensor, y: Tensor | None, parameters: Sequence[Any]) -> tuple[Any, ...]:
    text = _constant_text(call.function, call.words, call.x_layout[1:], call.y_layout[1:], call.is_lenient)
    tensors = [
        torch.scalar_tensor(value, dtype=torch.float64, device="cpu") if isinstance(value, float) else value
        for value in parameters
    ]
    return x, y, *tensors, text, list(call.x_layout.lengths), list(call.y_layout.lengths)


def _empty_like_each(paths: Sequence[Any], wanted: Sequence[bool]) -> list[Any]:
    return [side.new_empty(side.shape) if is_wanted else None for side, is_wanted in zip(paths, wanted)]


class _Eager(torch.autograd.Function):
    """For parameters that are plain numbers. MMD's gradient comes with its value, which spares solving twice."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, y: Tensor | None, call: Call, numbers: Sequence[Any], is_recorded: bool) -> Tensor:
        values = _empty_values(call, x, y)
        first, second = _lent([x, y])
        arguments = (first, second, numbers, _Lent(values), stream_of(values))
        wanted = ctx.needs_input_grad[:2] if is_recorded and call.function == "mmd" else (False, False)
        gradients = _empty_like_each([x, y], wanted)
        try:
            call.evaluate(*arguments, _lent(gradients))
        except ArithmeticError:
            if not any(wanted):
                raise
            # Perhaps only the gradient is at fault, which the backward pass lets through.
            gradients = [None, None]
            call.evaluate(*arguments)
        ctx.save_for_backward(x, y, *gradients)
        ctx.call, ctx.numbers = call, numbers
        return values

    @staticmethod
    def backward(ctx: Any, cotangent: Tensor) -> tuple[Any, ...]:
        x, y, *known = ctx.saved_tensors
        wanted = ctx.needs_input_grad[:2]
        if torch.is_grad_enabled() or not _are_plain([cotangent]):
            found = _differentiate(*_operator_arguments(ctx.call, x, y, ctx.numbers), cotangent, [*wanted, False])
            gradients = [gradient if is_wanted else None for gradient, is_wanted in zip(found, wanted)]
        elif any(gradient is not None for gradient in known):
            gradients = [None if gradient is None else _scaled(gradient, cotangent) for gradient in known]
        else:
            gradients = _empty_like_each([x, y], wanted)
            first, second, weights = _lent([x, y, cotangent.contiguous()])
            ctx.call.differentiate(first, second, ctx.numbers, weights, _lent([*gradients, None]), stream_of(cotangent))
        return *gradients, None, None, None


def _scaled(gradient: Tensor, cotangent: Tensor) -> Tensor:
    """The cotangent has the gradient's leading axes."""
    factors = cotangent.reshape(cotangent.shape + (1,) * (gradient.ndim - cotangent.ndim))
    return gradient * factors.to(gradient)


def _are_plain(tensors: Sequence[Tensor]) -> bool:
    """Whether they hold their numbers, and nothing is tracing what is done with them."""
    return (
        not torch.compiler.is_compiling()
        and all(type(tensor) in (Tensor, torch.nn.Parameter) and not tensor.is_meta for tensor in tensors)
        and not torch.overrides.has_torch_function(tensors)
        and not torch._C._are_functorch_transforms_active()
        and not any(map(torch._C._functorch.is_legacy_batchedtensor, tensors))
    )


class PyTorch(Library):
    name = "PyTorch"
    namespace = torch

    def owns(self, value: Any) -> bool:
        return isinstance(value, Tensor)

    def floats(self, value: Any) -> Tensor:
        if not isinstance(value, Tensor):
            return torch.from_numpy(NUMPY.floats(value).copy())
        if value.dtype in (torch.float32, torch.float64):
            return value
        if value.is_complex():
            raise TypeError(f"paths must hold real numbers, and not {value.dtype}")
        return value.to(torch.float32 if value.is_floating_point() else torch.float64)

    def words_of(self, keywords: Mapping[str, Any]) -> Words:
        return _constant_words(keywords)

    def apply(self, call: Call, x: Any, y: Any, parameters: Sequence[Any]) -> Any:
        if _are_plain([x] if y is None else [x, y]) and not any(isinstance(value, Tensor) for value in parameters):
            return _Eager.apply(x, y, call, parameters, torch.is_grad_enabled())  # type: ignore[no-untyped-call]
        return _evaluate(*_operator_arguments(call, x, y, parameters))


TORCH = PyTorch()
