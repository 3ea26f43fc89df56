"""One use of a native function, apart from its arrays."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from sigscope import _core
from sigscope._keywords import Words, settings_of, warn

#: The keywords that may be arrays, in the order of their gradients.
PARAMETERS = ("sigma", "scale", "time_weight")
SECOND_DERIVATIVE = "SigScope has no second derivatives: its gradients cannot be differentiated again"
_FUNCTIONS = dict(_core.Function.__members__)


class Layout(NamedTuple):
    """What an array's shape does not say of its paths. Its last axes are points and channels."""

    lengths: tuple[int, ...] = ()  #: Of ragged paths, which follow each other along the points.
    times: tuple[tuple[float, ...], ...] = ()  #: For each path, if any has them.
    copied_axes: tuple[int, ...] = ()  #: Those that were broadcast, whose copies a fit must not count.

    def paths_shape(self, shape: Sequence[int]) -> tuple[int, ...]:
        """That of one value for each path."""
        return (*shape[:-2], len(self.lengths)) if self.lengths else tuple(shape[:-2])


class Call(NamedTuple):
    """Its arrays have the same leading axes, except that a kernel's side may be a single path."""

    function: str
    words: Words
    x_layout: Layout
    y_layout: Layout
    is_lenient: bool  #: Overflow gives IEEE values, and nothing is warned of.

    def shape(self, x: Sequence[int], y: Sequence[int] | None) -> tuple[int, ...]:
        """Of the result, from those of the arrays."""
        of_x = self.x_layout.paths_shape(x)
        of_y = of_x if y is None else self.y_layout.paths_shape(y)
        if self.function == "kernel":
            return of_y if len(of_y) > len(of_x) or (len(of_y) == len(of_x) and of_x == (1,)) else of_x
        if self.function == "grid":
            return of_x + _core.grid_shape(settings_of(self.words), int(x[-2]), int((y or x)[-2]))
        if self.function == "signature":
            return (*of_x, _core.signature_size(settings_of(self.words), int(x[-1])))
        return {"gram": (*of_x, of_y[-1]), "mmd": of_x[:-1], "score": of_y}[self.function]

    def operands(self, x: Any, y: Any, parameters: Sequence[Any], stream: int = 0) -> _core.Operands:
        return _core.Operands(
            _FUNCTIONS[self.function],
            settings_of(self.words),
            self.is_lenient,
            stream,
            x,
            self.x_layout,
            y,
            self.y_layout,
            parameters,
        )

    def evaluate(
        self,
        x: Any,
        y: Any,
        parameters: Sequence[Any],
        values: Any,
        stream: int = 0,
        gradients: Sequence[Any] = (None, None),
    ) -> None:
        """MMD can also fill `gradients`, for x and y."""
        if self._has_work(x, y) and (messages := self.operands(x, y, parameters, stream).evaluate(values, *gradients)):
            warn(messages)

    def differentiate(
        self, x: Any, y: Any, parameters: Sequence[Any], cotangent: Any, gradients: Sequence[Any], stream: int = 0
    ) -> None:
        """`gradients` are for x, y and the parameters, and each may be None."""
        if self._has_work(x, y):
            self.operands(x, y, parameters, stream).differentiate(cotangent, *gradients)

    def _has_work(self, x: Any, y: Any) -> bool:
        """An empty batch has an empty result, whereas an empty set is a mistake."""
        own_axes = 3 if self.function in ("gram", "mmd", "score") and not self.x_layout.lengths else 2
        return 0 not in x.shape[:-own_axes]
