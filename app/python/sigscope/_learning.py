"""Classification, regression, and the models that they give."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from sigscope import _core
from sigscope._commands import command_words, host_sets, require_similarities
from sigscope._keywords import Keywords, Words, keywords_of, warn, words_of
from sigscope._reading import File

if TYPE_CHECKING:
    from typing_extensions import Unpack

Device = Literal["auto", "cpu", "cuda"]

#: What a learner tries, or turns on, unless it is told not to.
_SWITCHES = ("increments", "basepoint", "time", "accumulate", "standardize", "discrete", "normalize_levels")


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """What was learnt. It pickles, and `save` writes it for the command line and the window."""

    _predictor: _core.Predictor
    #: As they were given; text in a model from a file. Empty for a regression.
    classes: NDArray[Any]
    #: Each training path's prediction by a fit that had not seen it. A file keeps neither this nor the next.
    held_out: NDArray[Any] | None = None
    #: The accuracy of those, or for a regression their R². It flatters, as the kernels were chosen on it.
    validation_score: float | None = None

    @property
    def cost(self) -> float:
        return self._predictor.cost

    @property
    def kernels(self) -> list[tuple[float, dict[str, Any]]]:
        """Those that are averaged, from the best: each one's weight, and its keywords for `gram`.

        Each is for one of the `aspects`. For "path", that is the paths themselves, with long ones averaged down.
        """
        return [(weight, keywords_of(words)) for weight, _, words in self._predictor.kernels]

    @property
    def aspects(self) -> list[str]:
        """What each of `kernels` compares, such as "path" or "spectrum"."""
        return [aspect for _, aspect, _ in self._predictor.kernels]

    def predict(self, x: Any, *, device: Device | None = None, threads: int | None = None) -> NDArray[Any]:
        """Each path's class or number."""
        values = self._values(x, device, threads)
        return np.asarray(self.classes[values.argmax(1)] if self.classes.size else values[:, 0])

    def probabilities(self, x: Any, *, device: Device | None = None, threads: int | None = None) -> NDArray[np.float64]:
        """A row for each path, and a column for each of `classes`."""
        if not self.classes.size:
            raise ValueError("the model predicts a number, and has no classes")
        return self._values(x, device, threads)

    def save(self, file: File) -> None:
        self._predictor.save(os.fspath(file))

    def _values(self, x: Any, device: Device | None, threads: int | None) -> NDArray[np.float64]:
        (paths,) = host_sets([x])
        words = words_of({"device": device, "threads": threads})
        values, warnings = self._predictor.predict([path.as_tuple() for path in paths], words)
        warn(warnings)
        return values

    def __repr__(self) -> str:
        kind = f"{self.classes.size} classes" if self.classes.size else "a regression"
        score = "" if self.validation_score is None else f", validation_score={self.validation_score:.3f}"
        return f"Model({kind}, {len(self._predictor.kernels)} kernels{score})"


def _text_of(label: Any) -> str:
    """Empty for None, NaN and pandas' NA, whose comparisons give no bool."""
    is_there = label is not None and isinstance(same := label == label, (bool, np.bool_)) and same  # noqa: PLR0124
    return str(label) if is_there else ""


def _prepared(x: Any, labels: Any, keywords: Mapping[str, Any], **own: Any) -> tuple[list[Any], NDArray[Any], Words]:
    """The labelled paths as tuples, their labels, and the command's words."""
    require_similarities(keywords)
    words, names = command_words(keywords, _SWITCHES, own)
    (paths,) = host_sets([x], names)
    given = np.asarray([path.label for path in paths] if labels is None else labels)
    if given.shape != (len(paths),):
        raise ValueError(f"there must be a label for each of the {len(paths)} paths, and not the shape {given.shape}")
    # As Python's own numbers, since a float32 prints fewer digits than it has.
    texts = map(_text_of, labels if isinstance(labels, list | tuple) else given.tolist())
    return [dataclasses.replace(path, label=text).as_tuple() for path, text in zip(paths, texts)], given, words


def classify(
    x: Any,
    labels: Any = None,
    *,
    cost: float | None = None,
    points: int = 104,
    seed: int = 1,
    **keywords: Unpack[Keywords],
) -> Model:
    """Learns the paths' classes, which are their own labels unless others are given. What is not given is searched.

    >>> walks = np.random.default_rng(1).normal(size=(2, 30, 20, 2)).cumsum(2)
    >>> model = sigscope.classify([*walks[0, :28], *3 * walks[1, :28]], 28 * ["calm"] + 28 * ["wild"])
    >>> model.predict([walks[0, 29], 3 * walks[1, 29]]).tolist()
    ['calm', 'wild']
    """
    paths, given, words = _prepared(x, labels, keywords, cost=cost, points=points, seed=seed)
    predictor, held_out, accuracy, warnings = _core.classify(paths, words)
    warn(warnings)
    place_of = {text: place for place, (*_, text, _) in enumerate(paths)}

    def as_given(texts: Sequence[str]) -> NDArray[Any]:
        return given[[place_of[text] for text in texts]]

    return Model(predictor, as_given(predictor.classes), as_given(held_out), accuracy)


def regress(
    x: Any,
    targets: Any = None,
    *,
    cost: float | None = None,
    points: int = 104,
    seed: int = 1,
    **keywords: Unpack[Keywords],
) -> Model:
    """Learns a number for each path, in the way of `classify`.

    >>> walks = np.random.default_rng(1).normal(size=(100, 10, 1)).cumsum(1)
    >>> sigscope.regress(walks, walks.mean((1, 2))).validation_score > 0.95
    True
    """
    paths, _, words = _prepared(x, targets, keywords, cost=cost, points=points, seed=seed)
    predictor, held_out, r2, warnings = _core.regress(paths, words)
    warn(warnings)
    return Model(predictor, np.empty(0), np.array(held_out), r2)


def load_model(file: File) -> Model:
    """Reads what `Model.save`, `--save` or the window wrote."""
    os.stat(file)  # For Python's own error.
    predictor = _core.read_model(os.path.abspath(file))
    return Model(predictor, np.array(predictor.classes))


def predict(model: Model | File, x: Any, *, device: Device | None = None, threads: int | None = None) -> NDArray[Any]:
    """Each path's class or number, by a model or its file."""
    return (model if isinstance(model, Model) else load_model(model)).predict(x, device=device, threads=threads)
