import csv
import io
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import parametrize_with_checks

import sigscope
from sigscope.sklearn import SignatureClassifier, SignatureKernel, SignatureRegressor

CLI = Path(sigscope.__file__).parents[2] / "bin" / "sigscope-cli"


def table_from(*words):
    output = subprocess.run([CLI, *map(str, words)], check=True, capture_output=True, text=True).stdout
    return list(csv.DictReader(io.StringIO(output)))


@pytest.fixture
def turns():
    """Noisy circles of 12 points, and which way each turns."""
    random = np.random.default_rng(1)
    ways = np.tile([10, -2], 30)
    angles = np.sign(ways)[:, None] * np.linspace(0, 6, 12) + random.uniform(0, 6, (60, 1))
    return np.stack([np.cos(angles), np.sin(angles)], 2) + random.normal(0, 0.2, (60, 12, 2)), ways


@pytest.mark.parametrize("name", ["_learning", "sklearn"])
def test_the_docstrings_examples_hold(name, run_examples):
    run_examples(sys.modules["sigscope." + name])


def test_labels_come_back_as_they_were_given(turns):
    paths, ways = turns
    model = sigscope.classify(paths[:40], ways[:40])
    assert model.classes.tolist() == [-2, 10] and model.validation_score == 1
    np.testing.assert_array_equal(model.predict(paths[40:]), ways[40:], strict=True)
    np.testing.assert_array_equal(model.held_out, ways[:40], strict=True)
    np.testing.assert_allclose(model.probabilities(paths[40:]).sum(1), 1)


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA])
@pytest.mark.parametrize("kind", [list, pd.Series])
def test_a_path_without_a_label_is_predicted_and_not_learnt_from(turns, missing, kind):
    paths, ways = turns
    model = sigscope.classify(paths[:20], kind([missing, *np.where(ways[1:20] > 0, "left", "right").tolist()]))
    assert model.classes.tolist() == ["left", "right"] and model.held_out[0] == "left"


def test_keywords_that_are_given_are_kept(turns):
    model = sigscope.classify(*turns, sigma=3.0, increments=False, time=False, lags=2, levels=2, discrete=False, cost=5)
    assert model.cost == 5 and sum(weight for weight, _ in model.kernels) == pytest.approx(1)
    assert model.aspects == ["path"] * len(model.kernels)
    for _, keywords in model.kernels:
        assert (keywords["sigma"], keywords["levels"], keywords["normalize_levels"]) == (3, 2, True)
        assert not {"increments", "time", "discrete"} & keywords.keys()
        np.testing.assert_allclose(sigscope.gram(turns[0][:3], **keywords).diagonal(), 1)


@pytest.mark.parametrize("accumulate", [False, True])
def test_accumulating_is_not_searched_once_given(turns, accumulate):
    model = sigscope.classify(*turns, accumulate=accumulate)
    assert {keywords.get("accumulate", False) for _, keywords in model.kernels} == {accumulate}


def test_a_model_is_the_same_here_and_in_the_command_line(turns, tmp_path):
    paths, _ = turns
    targets = paths[:, :, 0].mean(1).astype(np.float32)
    np.savez(tmp_path / "train.npz", X=paths[:40], y=targets[:40].astype(float))
    np.save(tmp_path / "new.npy", paths[40:])
    model = sigscope.regress(paths[:40], targets[:40])
    model.save(tmp_path / "own.sigmodel")
    table_from("regress", tmp_path / "train.npz", "--save", tmp_path / "its.sigmodel")
    assert (tmp_path / "own.sigmodel").read_text() == (tmp_path / "its.sigmodel").read_text()
    printed = [
        float(row["predicted"]) for row in table_from("predict", tmp_path / "own.sigmodel", tmp_path / "new.npy")
    ]
    for same in (model, tmp_path / "its.sigmodel", pickle.loads(pickle.dumps(model))):
        assert sigscope.predict(same, paths[40:]).tolist() == printed


def test_faults_are_named(turns, tmp_path):
    paths, ways = turns
    with pytest.raises(ValueError, match="a label for each of the 60 paths"):
        sigscope.classify(paths, ways[:5])
    with pytest.raises(ValueError, match="use regress"):
        sigscope.classify(paths, paths[:, 0, 0])
    model = sigscope.regress(paths[:10], ways[:10])
    with pytest.raises(ValueError, match="learnt from 2 channels"):
        model.predict(paths[..., :1])
    with pytest.raises(ValueError, match="has no classes"):
        model.probabilities(paths)
    with pytest.raises(FileNotFoundError):
        sigscope.load_model(tmp_path / "none.sigmodel")


# The checks' rows of features are odd paths, of which the engine rightly warns.
@pytest.mark.filterwarnings("ignore::sigscope.SigScopeWarning")
@parametrize_with_checks([SignatureClassifier(), SignatureRegressor(), SignatureKernel()])
def test_scikit_learns_checks_pass(estimator, check):
    check(estimator)


def test_estimators_work_in_pipelines_and_searches_and_pickle(turns):
    paths, ways = turns
    ragged = [path[: 8 + number % 5] for number, path in enumerate(paths)]
    searches = [
        GridSearchCV(
            make_pipeline(FunctionTransformer(), SignatureClassifier()), {"signatureclassifier__levels": [1, 2]}, cv=2
        ),
        GridSearchCV(
            make_pipeline(SignatureKernel(), SVC(kernel="precomputed")), {"signaturekernel__sigma": [2, 8]}, cv=2
        ),
        GridSearchCV(SignatureRegressor(), {"lags": [1, 2]}, cv=2),
    ]
    for search in searches:
        for x in (paths, ragged):
            fitted = pickle.loads(pickle.dumps(search.fit(x[:40], ways[:40])))
            assert fitted.score(x[40:], ways[40:]) > 0.9


def test_probabilities_are_in_the_order_of_the_classes(turns):
    paths, ways = turns
    estimator = SignatureClassifier().fit(paths, np.abs(ways).astype(str))
    assert estimator.classes_.tolist() == ["10", "2"] and estimator.model_.classes.tolist() == ["2", "10"]
    np.testing.assert_array_equal(estimator.predict_proba(paths[:2]).round(), np.eye(2))
