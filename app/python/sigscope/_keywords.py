"""Keywords, which are the command line's options with underscores, and the messages that name them."""

from __future__ import annotations

import ast
import difflib
import functools
import os
import re
import sys
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict

from sigscope import _core

Words = tuple[str, ...]


class SigScopeWarning(UserWarning):
    """A result is what was asked for, but probably not what was meant."""


class Keywords(TypedDict, total=False):
    """The options of a kernel. The manual's page on the command line defines each.

    `sigma`, `scale` and `time_weight` may be arrays of one number, which then get gradients. `settings` is a settings
    file, for whatever is not given. `channel_names` gives the order that named channels are put in.
    """

    log: bool
    rebase: bool
    increments: bool
    lags: int | tuple[int, int]
    standardize: bool
    mean: Any
    deviation: Any
    scale: Any
    basepoint: bool
    lead_lag: bool
    time: bool
    time_weight: Any
    static: Literal["linear", "rbf", "matern12", "matern32", "matern52", "rq", "poly"]
    formula: str
    sigma: Any
    alpha: float
    gamma: float
    power: int
    levels: int
    level_weights: Sequence[float]
    normalize_levels: bool
    discrete: bool
    accumulate: bool
    solver: Literal["auto", "fd", "series"]
    order: int | tuple[int, int] | None
    degree: int
    tolerance: float
    precision: Literal[32, 64]
    normalize: bool
    device: Literal["auto", "cpu", "cuda"]
    threads: int
    settings: str | os.PathLike[str]
    channel_names: Sequence[str]


def _keyword_of(option: str) -> str:
    return option.removeprefix("--").replace("-", "_")


#: Each keyword, with whether it is a switch.
KERNEL_KEYWORDS = {_keyword_of(option): is_switch for option, is_switch in _core.kernel_options()}
READING_KEYWORDS = {_keyword_of(option): is_switch for option, is_switch in _core.reading_options()}
_IS_SWITCH = {**READING_KEYWORDS, **KERNEL_KEYWORDS}
_SOLVER_KEYWORDS = {"solver", "order", "degree", "tolerance"}


def _text_of(value: Any) -> str:
    if type(value) in (int, str):
        return str(value)
    if hasattr(value, "tolist"):
        value = value.tolist()
    return ",".join(map(_text_of, value)) if isinstance(value, (list, tuple)) else str(value)


def words_of(keywords: Mapping[str, Any], known: Mapping[str, bool] = KERNEL_KEYWORDS) -> Words:
    """A command line's words. A keyword that is None is not given."""
    words = []
    for name, value in keywords.items():
        if name not in known:
            advice = "".join(f"; did you mean {near!r}?" for near in difflib.get_close_matches(name, known, 1))
            raise TypeError(f"unexpected keyword argument {name!r}{advice}")
        option = "--" + name.replace("_", "-")
        if known[name] and value is not None and value not in (True, False):
            raise TypeError(f"{name} must be True or False, not {value!r}")
        if known[name]:
            words += [option] if value else []
        elif value is not None:
            words.append(f"{option}={_text_of(value)}")
    return tuple(words)


def _value_of(text: str) -> Any:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return text


def keywords_of(words: Iterable[str]) -> dict[str, Any]:
    """The inverse of `words_of`, for words that the engine wrote."""
    keywords: dict[str, Any] = {}
    remaining = iter(words)
    for word in remaining:
        option, _, text = word.partition("=")
        name = _keyword_of(option)
        keywords[name] = KERNEL_KEYWORDS[name] or _value_of(text or next(remaining))
    return keywords


def with_saved_settings(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Takes what is not given from the file that `settings` names. The solver's keywords go together."""
    # A misspelt keyword is kept whatever its value, so that `words_of` refuses it.
    known = Keywords.__annotations__
    given = {name: value for name, value in keywords.items() if value is not None or name not in known}
    if (file := given.pop("settings", None)) is None:
        return given
    os.stat(file)  # For Python's own error.
    settings = _core.Settings([f"--settings={os.fspath(file)}"])
    overridden = _SOLVER_KEYWORDS if _SOLVER_KEYWORDS & given.keys() else set()
    overridden = overridden | ({"static", "formula"} if {"static", "formula"} & given.keys() else set())
    saved = {name: value for name, value in keywords_of(settings.words).items() if name not in overridden}
    return {"channel_names": settings.channel_names, **saved, **given}


def is_one_set(x: Any, y: Any, keywords: Mapping[str, Any]) -> bool:
    """Whether their Gram matrix is symmetric, which it is not under an order for each side."""
    return y is None or (y is x and not isinstance(keywords.get("order"), tuple | list))


@functools.lru_cache(maxsize=256)
def settings_of(words: Words) -> _core.Settings:
    return _core.Settings(words)


def respelled(message: str) -> str:
    """The engine's message, with keywords in place of options."""

    def with_value(found: re.Match[str]) -> str:
        name = _keyword_of(found[1])
        return f"{name}={_value_of(found[2])!r}" if _IS_SWITCH.get(name) is False else found[0]

    def alone(found: re.Match[str]) -> str:
        name = _keyword_of(found[0])
        if name not in _IS_SWITCH:
            return found[0]
        return f"{name}=True" if _IS_SWITCH[name] else name

    value = r"-?\d(?:[\w.+-]*\w)?|auto|rbf|rq|poly|series|fd"
    message = re.sub(rf"(--[a-z][a-z-]*)[ =]({value})\b", with_value, message.removesuffix(". See --help"))
    return re.sub(r"--[a-z][a-z-]*", alone, message)


def warn(messages: Iterable[str]) -> None:
    """Blames the nearest caller outside this package and PyTorch, so that each line of a program is told once."""
    for message in messages:
        level, frame = 1, sys._getframe()
        while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] in ("sigscope", "torch"):
            level, frame = level + 1, frame.f_back
        warnings.warn(respelled(message), SigScopeWarning, stacklevel=level)
