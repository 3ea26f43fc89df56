"""A Gram matrix as a lazy Dask array, for a cluster of CPU or GPU workers."""

from __future__ import annotations

import functools
import uuid
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import dask.array
import numpy as np
from dask.core import literal

import sigscope
from sigscope._inputs import host_paths, is_list_of_paths
from sigscope._keywords import Keywords, is_one_set, settings_of, words_of
from sigscope._settings import with_fit

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["gram"]


def _tile(x: Any, y: Any, keywords: Mapping[str, Any], dtype: Any) -> Any:
    return sigscope.gram(x, y, **keywords).astype(dtype, copy=False)


def _runs(paths: Any, size: int) -> list[Any]:
    return [paths[first : first + size] for first in range(0, len(paths), size)]


def _lazy_tiles(sets: Sequence[Any], size: int, keywords: Mapping[str, Any], dtype: Any) -> dask.array.Array:
    """Each run of paths is in the graph once, and goes only to the workers that need it."""
    name = f"sigscope-gram-{uuid.uuid4().hex}"
    runs = [_runs(paths, size) for paths in sets]
    graph: dict[Any, Any] = {}
    for side, own in enumerate(runs):
        graph.update({(f"paths-{name}", side, number): (literal(run),) for number, run in enumerate(own)})
    solve = functools.partial(_tile, keywords=keywords, dtype=dtype)
    for down, across in np.ndindex(len(runs[0]), len(runs[-1])):
        rows, columns = (f"paths-{name}", 0, down), (f"paths-{name}", len(runs) - 1, across)
        is_mirrored = len(runs) == 1 and across < down
        task = (solve, rows, None if columns == rows else columns)
        graph[name, down, across] = (np.transpose, (name, across, down)) if is_mirrored else task
    chunks = [tuple(map(len, own)) for own in (runs[0], runs[-1])]
    return dask.array.Array(graph, name, chunks, meta=np.empty((0, 0), dtype))


def gram(x: Any, y: Any = None, *, chunks: int = 1024, **keywords: Unpack[Keywords]) -> dask.array.Array:
    """`sigscope.gram` in tiles of `chunks` paths each way, which are solved when they are needed.

    The settings are fitted here, once, to all the paths. Of one set, each tile below the diagonal is the transpose of
    one above it. Each worker uses its GPU if it has one.

    >>> import sigscope.dask
    >>> paths = np.random.default_rng(1).normal(size=(5, 20, 2)).cumsum(1) / 10
    >>> matrix = sigscope.dask.gram(paths, chunks=2, static="rbf")
    >>> np.array_equal(matrix.compute(), sigscope.gram(paths, static="rbf"))
    True
    """
    sets = [x] if is_one_set(x, y, keywords) else [x, y]
    if chunks < 1:
        raise ValueError(f"chunks must be at least 1, not {chunks}")
    if not all(is_list_of_paths(paths, True) or (np.ndim(paths) == 3 and len(paths) > 0) for paths in sets):
        raise ValueError("a set is a list of paths, or an array of paths x points x channels")
    items = [item for paths in sets for item in (paths if isinstance(paths, list | tuple) else [paths])]
    is_narrow = all(str(getattr(item, "dtype", "")).endswith("float32") for item in items)
    settings = with_fit(x, None if len(sets) == 1 else y, keywords)
    names = settings.pop("channel_names", ())
    if not all(isinstance(paths, np.ndarray) for paths in sets):
        sets = host_paths(sets, names)
    if is_narrow and not {"levels", "level_weights"} & settings.keys():
        settings["precision"] = keywords.get("precision", 32)
    settings_of(words_of(settings))  # A mistake is raised here, and not on a worker.
    return _lazy_tiles(sets, chunks, settings, np.float32 if is_narrow else np.float64)
