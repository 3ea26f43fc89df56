"""The differentiable functions.

Paths are an array of `(..., points, channels)`, a pandas frame, a `Path`, or a list of any of those, which may differ
in length. The result is an array of the paths' library, on their device, and float32 if they all are.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from sigscope._dispatch import dispatch
from sigscope._inputs import is_list_of_paths
from sigscope._keywords import Keywords, is_one_set, with_saved_settings
from sigscope._libraries import library_of
from sigscope._settings import with_fit

if TYPE_CHECKING:
    from typing_extensions import Unpack


def kernel(x: Any, y: Any, **keywords: Unpack[Keywords]) -> Any:
    """The signature kernel of each pair of paths. Their leading axes broadcast.

    With no `order`, each value is within `tolerance` (1e-6) of the true one.

    >>> round(float(sigscope.kernel([[0.0], [1.0]], [[0.0], [1.0]], time=True, time_weight=0)), 5)
    2.27959
    """
    return dispatch("kernel", (x, y), keywords)


def gram(x: Any, y: Any = None, **keywords: Unpack[Keywords]) -> Any:
    """The kernels of all pairs of two sets, as `(..., paths of x, paths of y)`.

    A set is `(..., paths, points, channels)`. The matrix of one set is symmetric bit for bit, and takes half the time.

    >>> paths = np.random.default_rng(1).normal(size=(5, 20, 2)).cumsum(1) / 10
    >>> sigscope.gram(paths, paths[:3], static="rbf", sigma=0.5).shape
    (5, 3)
    """
    return dispatch("gram", (x,) if is_one_set(x, y, keywords) else (x, y), keywords)


def grid(x: Any, y: Any, **keywords: Unpack[Keywords]) -> Any:
    """The kernel of each two beginnings of the paths, as `(..., nodes along x, nodes along y)`.

    Lists of paths give a list of grids. `solver="auto"` with an `order` makes the grid finer at the same accuracy.

    >>> sigscope.grid([[0, 0], [1, 0]], [[0, 0], [0, 1], [0.5, 1]]).round(3).tolist()
    [[1.0, 1.0, 1.0], [1.0, 1.0, 1.566]]
    """
    are_lists = [is_list_of_paths(value, False) for value in (x, y)]
    if not any(are_lists):
        return dispatch("grid", (x, y), keywords)
    fitted = with_fit(x, y, keywords)
    sides = [
        list(value) if is_list or getattr(value, "ndim", 2) > 2 else [value]
        for value, is_list in zip((x, y), are_lists)
    ]
    count = max(map(len, sides))
    pairs = zip(*(side * count if len(side) == 1 else side for side in sides), strict=True)
    return [dispatch("grid", pair, fitted) for pair in pairs]


def levels(x: Any, y: Any, **keywords: Unpack[Keywords]) -> Any:
    """Each level's part of the kernel, as `(..., levels + 1)`, from level 0 to `levels` (8).

    With `normalize=True` it gives each level's own similarity.

    >>> sigscope.levels([[0, 0], [2, 0], [2, 3]], [[0, 0], [0, 3], [2, 3]], levels=2).tolist()
    [1.0, 13.0, 24.25]
    """
    given = with_saved_settings(keywords)
    highest = given.pop("levels", 8)
    normalizes = given.pop("normalize", False) | given.pop("normalize_levels", False)
    if highest < 0 or given.pop("level_weights", None) is not None:
        raise ValueError("levels() takes a number of levels from 0 up, and no level_weights")

    def alone(level: int) -> Any:
        chosen = {"level_weights": (0,) * level + (1,), "normalize_levels": normalizes and level > 0}
        return dispatch("kernel", (x, y), {**given, **chosen})

    # The highest first, so that one out of range fails at once.
    terms = [alone(level) for level in range(highest, -1, -1)]
    return library_of(terms).namespace.stack(terms[::-1], -1)


def mmd(x: Any, y: Any, **keywords: Unpack[Keywords]) -> Any:
    """The unbiased squared maximum mean discrepancy of two sets, as `(...)`. It is sometimes below 0.

    No Gram matrix is held, in either pass.

    >>> walks = np.random.default_rng(1).normal(size=(2, 50, 20, 2)).cumsum(2) / 10
    >>> bool(sigscope.mmd(walks[0], 2 * walks[1], static="rbf") > sigscope.mmd(walks[0], walks[1], static="rbf"))
    True
    """
    return dispatch("mmd", (x, y), keywords)


def score(samples: Any, observed: Any, **keywords: Unpack[Keywords]) -> Any:
    """The kernel scoring rule of a set of samples for each observed path, as `(..., observed paths)`. Lower is better.

    One observed path of `(points, channels)` gives `(...)`. For a batch of forecasts that each have their own outcome,
    give the outcomes an axis of one path:

    >>> forecasts = np.random.default_rng(1).normal(size=(4, 10, 20, 2)).cumsum(2) / 10
    >>> outcomes = forecasts.mean(1)
    >>> sigscope.score(forecasts, outcomes[:, None]).shape
    (4, 1)
    """
    return dispatch("score", (samples, observed), keywords)


def signature(x: Any, levels: int, **keywords: Any) -> Any:
    """The signature of each path after the transforms, as `(..., words)`.

    The terms run from level 0 to `levels`, each with its words in dictionary order. So the inner product of two
    signatures is the linear kernel cut at that level.

    >>> sigscope.signature([[0, 0], [2, 0], [2, 3]], 2).tolist()
    [1.0, 2.0, 3.0, 2.0, 6.0, 0.0, 4.5]
    """
    return dispatch("signature", (x,), {**keywords, "levels": levels})
