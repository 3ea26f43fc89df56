"""Keywords as fitted to some paths, and as a file."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from sigscope import _core
from sigscope._call import Call
from sigscope._inputs import host_paths, packed
from sigscope._keywords import Keywords, keywords_of, settings_of, with_saved_settings, words_of
from sigscope._libraries.numpy import NUMPY

if TYPE_CHECKING:
    from typing_extensions import Unpack


def fit_settings(x: Any, y: Any = None, **keywords: Unpack[Keywords]) -> dict[str, Any]:
    """The keywords, with each "auto" and the statistics of `standardize` fitted to all these paths.

    They give other paths the same kernel, and spare each later call the fit.

    >>> train = np.array([[[0.0], [2.0]], [[4.0], [6.0]]])
    >>> sigscope.fit_settings(train, standardize=True)["mean"]
    3
    """
    given = with_saved_settings(keywords)
    sides = host_paths([x] if y is None else [x, y], given.pop("channel_names", ()))
    first, *second = packed(sides, True, NUMPY)
    other = second[0] if second else None
    call = Call("gram", words_of(given), first.layout, (other or first).layout, False)
    fitted = keywords_of(call.operands(first.array, other and other.array, [None] * 3).fitted_words())
    given.pop("tolerance", None)  # The words have it, unless it has been spent on choosing the order.
    # The words leave out what is at its default, which the analyses would then choose for themselves.
    fitted = {**{name: 1 if name in ("sigma", "scale") else value for name, value in given.items()}, **fitted}
    names = next((path.channel_names for side in sides for path in side if path.channel_names), None)
    return {**fitted, "channel_names": list(names)} if names and "mean" in fitted else fitted


def as_numbers(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords, with a plain number in place of each array of no axes."""
    return {name: value.item() if getattr(value, "shape", 0) == () else value for name, value in keywords.items()}


def with_fit(x: Any, y: Any, keywords: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords as given, but for those that depend on the paths. So an array among them keeps its gradient."""
    given = with_saved_settings(keywords)
    numbers = as_numbers(given)
    if not settings_of(words_of({name: numbers[name] for name in numbers if name != "channel_names"})).needs_fit:
        return given
    arrays = {name: value for name, value in given.items() if value is not numbers[name]}
    return {**fit_settings(x, y, **numbers), **arrays}


def save_settings(file: str | os.PathLike[str], **keywords: Unpack[Keywords]) -> None:
    """Writes a settings file, for `settings=` here and `--settings` in the command line and the window."""
    given = with_saved_settings(keywords)
    names = given.pop("channel_names", ())
    _core.save_settings(os.fspath(file), settings_of(words_of(given)), names)
