import os
import signal

import dask.array
import numpy as np
import pytest
from distributed import Client, LocalCluster, as_completed, futures_of
from numpy.testing import assert_array_equal

import sigscope
import sigscope.dask

FITTED = {"standardize": True, "static": "rbf", "sigma": "auto", "normalize": True, "device": "cpu"}


def test_the_docstrings_example_holds(run_examples):
    run_examples(sigscope.dask)


@pytest.mark.parametrize("keywords", [{}, {"order": 3}, FITTED, {"levels": 3, "normalize_levels": True}], ids=str)
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_tiles_have_the_whole_matrixs_bits(keywords, dtype, walks):
    ragged = [walks(3 + 7 * number % 40, 2).astype(dtype) for number in range(23)]
    for sets in ([walks(21, 30, 3).astype(dtype)], [ragged], [ragged, walks(7, 9, 2).astype(dtype)]):
        lazy = sigscope.dask.gram(*sets, chunks=5, **keywords)
        assert_array_equal(lazy.compute(scheduler="threads"), sigscope.gram(*sets, **keywords), strict=True)


def test_a_set_with_itself_may_have_two_orders(walks):
    paths = walks(5, 9, 2)
    lazy = sigscope.dask.gram(paths, paths, chunks=2, order=(2, 3))
    assert_array_equal(lazy.compute(scheduler="threads"), sigscope.gram(paths, paths, order=(2, 3)))


def test_it_goes_to_zarr(walks, tmp_path):
    paths = walks(11, 9, 2)
    sigscope.dask.gram(paths, chunks=4).to_zarr(tmp_path / "gram.zarr")
    assert_array_equal(dask.array.from_zarr(tmp_path / "gram.zarr"), sigscope.gram(paths))


def test_a_cluster_survives_a_killed_worker(walks):
    paths = walks(200, 40, 2)
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster, Client(cluster) as client:
        victim = next(iter(client.run(os.getpid).values()))
        matrix = client.persist(sigscope.dask.gram(paths, chunks=10, **FITTED))
        tiles = futures_of(matrix)
        for done, _ in enumerate(as_completed(tiles)):
            if done == 20:
                os.kill(victim, signal.SIGKILL)
                break
        assert_array_equal(matrix.compute(), sigscope.gram(paths, **FITTED))
        assert victim not in client.run(os.getpid).values()
