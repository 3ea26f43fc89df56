import io
import os
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import sigscope

CLI = Path(sigscope.__file__).parents[2] / "bin" / "sigscope-cli"
MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


def command_line(*words):
    return subprocess.run([CLI, *map(str, words)], check=True, capture_output=True, text=True).stdout


def test_importing_needs_only_numpy():
    code = "import sys, sigscope; print({'torch', 'jax', 'pandas', 'dask', 'matplotlib'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.parametrize("name", ["", "._functions", "._analyses", "._settings"])
def test_the_docstrings_examples_hold(name, run_examples):
    run_examples(sys.modules["sigscope" + name])


def test_the_typed_keywords_are_the_engines():
    assert set(sigscope.Keywords.__annotations__) == {*sigscope._keywords.KERNEL_KEYWORDS, "settings", "channel_names"}


def test_the_default_is_the_true_kernel():
    there_and_back = np.array([[0, 0], [3, 1], [1, 4], [3, 1], [0, 0]])
    assert_allclose(sigscope.kernel(there_and_back, there_and_back), 1, atol=1e-6)


@pytest.mark.parametrize(
    "keywords, words",
    [
        ({}, ""),
        ({"order": (2, 3), "static": "rbf", "sigma": 0.7}, "--order 2,3 --static rbf --sigma 0.7"),
        ({"standardize": True, "scale": "auto", "time_weight": 2}, "--standardize --scale auto --time-weight 2"),
        ({"degree": 6, "normalize": True, "lead_lag": True, "log": False}, "--degree 6 --normalize --lead-lag"),
        ({"level_weights": [1, 2, 3], "discrete": True, "lags": (2, 3)}, "--level-weights 1,2,3 --discrete --lags 2,3"),
        ({"formula": "exp(-r2) * (1 + dot)", "increments": True}, "--formula exp(-r2)*(1+dot) --increments"),
    ],
)
def test_a_keyword_is_its_option(keywords, words, walks, tmp_path):
    x, y = walks(4, 9, 2), walks(3, 12, 2)
    np.save(tmp_path / "x.npy", x)
    np.save(tmp_path / "y.npy", y)
    expected = np.loadtxt(io.StringIO(command_line("gram", *sorted(tmp_path.iterdir()), *words.split())), delimiter=",")
    assert_allclose(sigscope.gram(x, y, **keywords), expected, rtol=1e-14)


def test_leading_axes_broadcast(walks):
    x, y = walks(2, 1, 4, 7, 2), walks(3, 5, 6, 2)
    grams = sigscope.gram(x, y)
    assert grams.shape == (2, 3, 4, 5)
    assert_allclose(grams, sigscope.kernel(x[:, :, :, None], y[:, None]), rtol=1e-14)
    assert_array_equal(grams[1, 2], sigscope.gram(x[1, 0], y[2]))
    assert sigscope.mmd(x, y)[1, 2] == sigscope.mmd(x[1, 0], y[2])
    assert_array_equal(sigscope.score(x, y)[1, 2], sigscope.score(x[1, 0], y[2]))
    assert_allclose(sigscope.grid(x[0, 0], y[0, 0])[:, -1, -1], grams[0, 0, :, 0], rtol=1e-6)
    fitted = sigscope.fit_settings(x, y, standardize=True, scale=0.3)
    assert_array_equal(sigscope.gram(x, y, standardize=True, scale=0.3), sigscope.gram(x, y, **fitted))
    assert sigscope.kernel(x[:0], x[0]).shape == (0, 1, 4)
    assert isinstance(sigscope.kernel(x[0, 0, 0], y[0, 0]), float)


@pytest.mark.parametrize("normalize", [False, True])
def test_mmd_and_the_score_are_their_sums_over_several_tiles(normalize, walks):
    x, y = walks(600, 3, 2), walks(530, 4, 2)
    xx, yy, xy = (sigscope.gram(*sets, normalize=normalize) for sets in ([x], [y], [x, y]))
    within_x, within_y = ((gram.sum() - gram.trace()) / (len(gram) * (len(gram) - 1)) for gram in (xx, yy))
    assert_allclose(sigscope.mmd(x, y, normalize=normalize), within_x + within_y - 2 * xy.mean(), atol=1e-13)
    assert_allclose(sigscope.score(x, y, normalize=normalize), within_x - 2 * xy.mean(0), atol=1e-13)
    assert sigscope.score(x, y[0]).shape == ()


def test_levels_are_inner_products_of_signatures(walks):
    x, y = walks(3, 9, 2), walks(6, 2)
    of_x, of_y = (sigscope.signature(paths, 4, time=True) for paths in (x, y))
    terms = np.stack([part.sum(-1) for part in np.split(of_x * of_y, [1, 4, 13, 40], axis=-1)], -1)
    assert_allclose(sigscope.levels(x, y, levels=4, time=True), terms, atol=1e-13)
    assert_allclose(sigscope.levels(y, y, levels=3, normalize=True), 1)


def test_any_layout_and_type_gives_the_same(walks):
    x, y = walks(4, 9, 3), walks(5, 7, 3)
    expected = sigscope.gram(x, y)
    records = np.zeros(x.shape, [("flag", "u1"), ("value", "f8")])
    records["value"] = x
    backwards = x[::-1, ::-1, ::-1].copy()[::-1, ::-1, ::-1]
    for same in (np.asfortranarray(x), backwards, x.astype(">f8"), records["value"], x.tolist(), list(x), tuple(x)):
        assert_array_equal(sigscope.gram(same, y), expected)
    narrow = sigscope.gram(x.astype(np.float32), y.astype(np.float32))
    assert narrow.dtype == np.float32 and sigscope.gram(x.astype(np.float32), y).dtype == np.float64
    assert_allclose(narrow, expected, atol=1e-4)
    assert sigscope.kernel([0, 1, 2], [0, 2, 1], time=True) == sigscope.kernel(
        [[0], [1], [2]], [[0], [2], [1]], time=True
    )


def test_lists_may_be_ragged(walks):
    paths = [walks(length, 2) for length in (1, 30, 5)]
    pairs = [[sigscope.kernel(x, y, time=True) for y in paths] for x in paths]
    assert_allclose(sigscope.gram(paths, time=True), pairs, rtol=1e-12)
    assert_allclose(sigscope.gram([path.tolist() for path in paths], time=True), pairs, rtol=1e-12)
    assert_allclose(sigscope.kernel(paths, paths[1], time=True), pairs[1], rtol=1e-12)
    assert_array_equal(sigscope.signature(paths, 2)[2], sigscope.signature(paths[2], 2))
    grids = sigscope.grid(paths, paths[2], standardize=True, scale=0.3)
    assert [grid.shape for grid in grids] == [(1, 5), (30, 5), (5, 5)]
    assert_allclose(grids[1][-1, -1], sigscope.kernel(paths, paths[2], standardize=True, scale=0.3)[1], rtol=1e-5)


def test_frames_bring_their_times_and_names(walks, tmp_path):
    dates = pd.to_datetime(["2024-01-01", "2024-01-02", "2024-01-09", "2024-01-10", "2024-02-01"]).rename("date")
    x, y = (pd.DataFrame(walks(5, 2), dates, ["a", "b"]) for _ in range(2))
    x.to_csv(tmp_path / "x.csv")
    y.to_csv(tmp_path / "y.csv")
    expected = float(command_line("kernel", tmp_path / "x.csv", tmp_path / "y.csv", "--time").split(",")[-1])
    for same in (y, y[["b", "a"]].rename(columns=str.upper), y.tz_localize("Asia/Tokyo"), y.to_period("D")):
        assert_allclose(sigscope.kernel(x, same, time=True), expected, rtol=1e-12)
    assert_allclose(sigscope.gram(sigscope.read(tmp_path / "x.csv"), [y], time=True), expected, rtol=1e-12)
    even = sigscope.kernel(x.to_numpy(), y.to_numpy(), time=True)
    assert abs(even - expected) > 1e-3 and sigscope.kernel(x.set_axis([7, 1, 3, 9, 2]), y.values, time=True) == even
    with pytest.raises(ValueError, match="sort_index"):
        sigscope.kernel(x[::-1], y)
    with pytest.raises(ValueError, match="'date' holds datetime"):
        sigscope.kernel(x.reset_index(), y)
    with pytest.raises(ValueError, match="b"):
        sigscope.kernel(x, y.set_axis(["b", "c"], axis=1))


def test_fitted_settings_travel(walks, tmp_path):
    train, test = ([pd.DataFrame(path * [1, 50], columns=["a", "b"]) for path in walks(4, 9, 2)] for _ in range(2))
    keywords = {"standardize": True, "static": "rbf", "sigma": "auto", "lags": 2}
    settings = sigscope.fit_settings(train, **keywords)
    assert_array_equal(sigscope.gram(train, **settings), sigscope.gram(train, **keywords))
    sigscope.save_settings(tmp_path / "kernel.json", **settings)
    turned = [frame[["b", "a"]] for frame in test]
    assert_array_equal(sigscope.gram(turned, settings=tmp_path / "kernel.json"), sigscope.gram(test, **settings))
    unset = sigscope.gram(test, settings=tmp_path / "kernel.json", sigma=None, static=None)
    assert_array_equal(unset, sigscope.gram(test, **settings))
    overridden = sigscope.gram(test, settings=tmp_path / "kernel.json", sigma=9)
    assert_array_equal(overridden, sigscope.gram(test, **{**settings, "sigma": 9}))


def test_a_tolerance_is_kept_unless_it_chose_the_order(walks):
    x = walks(4, 9, 2)
    assert sigscope.fit_settings(x, tolerance=1e-3) == {"tolerance": 1e-3}
    assert sigscope.fit_settings(x, solver="fd", tolerance=1e-3).keys() == {"solver", "order"}


def test_reading_and_the_test_are_the_command_lines(walks, tmp_path):
    files = [tmp_path / "x.csv", tmp_path / "y.csv"]
    for file in files:
        pd.DataFrame(walks(300, 2), columns=["a", "b"]).to_csv(file, index=False)
    x, y = (sigscope.read(file, columns=["b"], range=(10, None), window=20, stride=5) for file in files)
    assert len(x) == 55 and x[1].window[1:] == (5, 5) and np.shape(x[1]) == (20, 1)
    words = "--columns b --range 10.. --window 20 --stride 5 --rebase --time --permutations 99"
    expected = pd.read_csv(io.StringIO(command_line("mmd", *files, *words.split()))).iloc[0]
    result = sigscope.two_sample_test(x, y, rebase=True, time=True, permutations=99)
    assert (result.mmd2, result.p_value) == pytest.approx((expected.mmd2, expected.p_value))
    assert "overlap" in result.notes[0]
    with pytest.raises(FileNotFoundError):
        sigscope.read(tmp_path / "missing.csv")


@pytest.mark.parametrize(
    "kind, text, action",
    [
        (TypeError, "did you mean 'standardize'", lambda x: sigscope.gram(x, standardise=True)),
        (TypeError, "did you mean 'sigma'", lambda x: sigscope.gram(x, sigam=None)),
        (TypeError, "time must be True or False", lambda x: sigscope.gram(x, time="no")),
        (TypeError, "real numbers", lambda x: sigscope.gram(x * 1j)),
        (ValueError, '^static: "gauss" is not one of', lambda x: sigscope.gram(x, static="gauss")),
        (ValueError, "discrete=True needs levels", lambda x: sigscope.gram(x, discrete=True)),
        (ValueError, "sigma must be a number above 0", lambda x: sigscope.gram(x, static="rbf", sigma=-1)),
        (ValueError, "one number", lambda x: sigscope.gram(x, scale=[1, 2])),
        (ValueError, "for paths of one channel", lambda x: sigscope.gram(x[0])),
        (ValueError, "do not broadcast", lambda x: sigscope.kernel(x, x[:2])),
        (ValueError, "as many channels", lambda x: sigscope.gram(x, x[..., :1])),
        (ValueError, "no paths", lambda x: sigscope.gram(x, x[:0])),
        (ValueError, "no points", lambda x: sigscope.gram(x[:, :0])),
        (ValueError, "at least 2", lambda x: sigscope.mmd(x, x[:1])),
        (ValueError, "point 2", lambda x: sigscope.gram(np.ma.masked_equal(x, x[1, 2, 0]))),
        (ValueError, "log transform", lambda x: sigscope.signature(x - 9, 2, log=True)),
        (ValueError, "stack them", lambda x: sigscope.kernel(list(x[0]), x[0])),
        (OverflowError, r"\(try scale=", lambda x: sigscope.gram(1e4 * x)),
        (MemoryError, "there is room for", lambda x: sigscope.signature(x, 30, lags=9)),
    ],
)
def test_errors_are_pythons_own_and_name_keywords(kind, text, action, walks):
    with pytest.raises(kind, match=text):
        action(walks(3, 5, 2))


def test_warnings_name_keywords_and_the_callers_line(walks):
    x = 3 * walks(5, 2)
    with pytest.warns(sigscope.SigScopeWarning, match=r"order is too low.*try solver='auto'") as caught:
        sigscope.kernel(x, x, order=0)
    assert caught[0].filename == __file__
    with pytest.warns(sigscope.SigScopeWarning, match=re.escape(str(caught[0].message))):
        sigscope.kernel(x.astype(np.float32), x, order=0)
    with pytest.warns(sigscope.SigScopeWarning, match="sigma has no effect.*static='rbf'"):
        sigscope.kernel(x, x, sigma=2)


def test_other_threads_run_and_ctrl_c_interrupts(walks):
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    paths = walks(2000, 2000, 2)  # Hours of work.
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        sigscope.gram(paths, device="cpu")


def test_plot_draws_the_paths_and_the_grid(walks):
    pytest.importorskip("matplotlib").use("agg")
    x, y = walks(9, 2), walks(5, 2)
    paths, heatmap, _ = sigscope.plot(x, y, static="rbf").axes
    assert_array_equal(paths.lines[1].get_xydata(), y)
    assert_allclose(heatmap.images[0].get_array()[-1, -1], sigscope.kernel(x, y, static="rbf"), rtol=1e-5)


def test_show_hands_the_window_its_paths_and_options(walks, tmp_path, monkeypatch):
    window = tmp_path / "window"
    window.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/file\nexec {CLI} kernel "$@" -o {tmp_path}/result.csv\n')
    window.chmod(0o755)
    monkeypatch.setenv("SIGSCOPE_WINDOW", str(window))
    x, y = walks(9, 2), walks(5, 2)
    assert sigscope.show(x, y, block=True, time=True, scale=-0.5).returncode == 0
    assert pd.read_csv(tmp_path / "result.csv").kernel[0] == pytest.approx(sigscope.kernel(x, y, time=True, scale=-0.5))
    assert not Path((tmp_path / "file").read_text().strip()).parent.exists()


def test_the_manuals_programs_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    programs = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    scope = {}
    for program in programs:
        exec(program, scope)
    assert scope["matrix"].shape == (100, 100) and scope["sigma"].grad is not None


def test_changes_are_dated_by_a_frames_index():
    steps = np.random.default_rng(2).normal(size=1001) * np.repeat([0.01, 0.05], [601, 400])
    prices = pd.Series(np.exp(steps.cumsum()), pd.date_range("2020-01-01", periods=1001))
    found = sigscope.changes(prices, log=True)
    assert len(found.points) == 1 and abs(found.points[0] - 601) <= 8 and found.p_values[0] == 0.001
    assert found.times[0] == prices.index[found.points[0]] and np.nanargmax(found.scores) == found.points[0]
    assert sigscope.changes(prices[:600], log=True).times.size == 0
    with pytest.raises(ValueError, match="one series, and not 2"):
        sigscope.changes(np.zeros((2, 100, 1)))


def test_neighbours_take_a_usual_kernel_unless_it_is_declined(walks):
    x, y = walks(6, 9, 1), walks(4, 7, 1)
    for given in ({}, {"time": False, "standardize": False}):
        usual = {"static": "rbf", "sigma": "auto", "standardize": True, "time": True, "normalize": True, **given}
        matrix, found = sigscope.gram(x, y, **usual), sigscope.neighbours(x, y, count=9, **given)
        assert np.array_equal(found.indices, np.argsort(-matrix))
        assert np.allclose(found.similarities, -np.sort(-matrix), rtol=0, atol=1e-12)
    with pytest.raises(ValueError, match="no paths|no points|at least"):
        sigscope.neighbours(x, y[:0])


def test_an_automatic_test_gives_the_settings_of_its_figures(walks):
    x, y = walks(20, 9, 2), 2 * walks(20, 9, 2)
    test = sigscope.two_sample_test(x, y, auto=True)
    assert test.p_value <= 0.01 and test.mmd2 == pytest.approx(sigscope.mmd(x, y, **test.settings), abs=1e-12)


def test_settings_that_equal_the_plain_defaults_still_count_as_given(walks, tmp_path):
    x = walks(8, 9, 2)
    fitted = sigscope.fit_settings(x, static="linear", standardize=False, time=False, scale="auto")
    sigscope.save_settings(tmp_path / "kernel.json", **fitted)
    expected = np.sort(sigscope.gram(x, x[:4], normalize=True, **fitted))[:, -1:]
    for given in (fitted, {"settings": tmp_path / "kernel.json"}):
        assert np.allclose(sigscope.neighbours(x, x[:4], count=1, **given).similarities, expected, rtol=0, atol=1e-12)
    assert "increments" not in sigscope.two_sample_test(x, 9 * x, auto=True, increments=False).settings
    with pytest.raises(ValueError, match="a set is a list of paths"):
        sigscope.neighbours(x[..., 0].tolist(), x[..., 0].tolist())


def test_changes_ignore_a_series_statistics_and_warn_of_a_blind_kernel():
    x = 1000 + 100 * (np.random.default_rng(2).normal(size=1200) * np.repeat([1, 4], 600)).cumsum()
    assert sigscope.changes(x, **sigscope.fit_settings(x, standardize=True)).points.tolist() == [600]
    with pytest.warns(sigscope.SigScopeWarning, match="hardly be told apart"):
        sigscope.changes(x, sigma=1e12)
