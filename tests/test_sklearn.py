import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import thelma_sym as ts
from thelma_sym.sklearn import ScorecardClassifier


@pytest.fixture(scope="module")
def patients():
    generator = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "age": generator.integers(20, 90, 300),
            "ward": pd.Categorical(generator.choice([1, 2, 3], 300)),
            "smoker": generator.choice(["no", "yes"], 300),
        }
    )
    total = 2 * (frame.age >= 60) + (frame.ward == 2) + (frame.smoker == "yes")
    return frame, np.where(total >= 2, "ill", "well")


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_the_checks_of_scikit_learn():
    results = check_estimator(ScorecardClassifier(effort=0), on_fail=None)
    assert len(results) > 50
    assert [(each["check_name"], each["exception"]) for each in results if each["status"] == "failed"] == []


@pytest.mark.parametrize("positive", [None, "ill"])
def test_a_frame_keeps_its_names_and_categories(patients, positive):
    frame, labels = patients
    model = pickle.loads(pickle.dumps(ScorecardClassifier(3, positive=positive).fit(frame, labels)))
    assert model.card_ == ts.fit(frame, labels, max_terms=3, positive=positive)
    assert set(model.card_.terms) == {"age >= 59.5", "ward = 2", "smoker = yes"}
    assert list(model.feature_names_in_) == list(model.card_.columns) == ["age", "ward", "smoker"]
    assert (model.predict(frame) == labels).all()
    assert (model.classes_[model.predict_proba(frame).argmax(axis=1)] == labels).all()
    assert ((model.decision_function(frame) > 0) == (labels == "well")).all()
    with pytest.raises(ValueError, match="same order"):
        model.predict(frame[["ward", "age", "smoker"]])


def test_a_new_value_scores_no_points(patients):
    model = ScorecardClassifier(3).fit(*patients)
    new = pd.DataFrame({"age": [np.nan, 30], "ward": [9, 1], "smoker": ["sometimes", "no"]})
    assert len(set(model.decision_function(new))) == 1


def test_lists_keep_numbers_beside_words():
    rows = [[age, "ab"[age % 2]] for age in range(40)]
    assert list(ScorecardClassifier().fit(rows, [age >= 30 for age in range(40)]).card_.terms) == ["x1 >= 29.5"]


def test_pipeline_and_grid_search():
    rows = np.random.default_rng(1).random((120, 3))
    labels = (rows[:, 0] > 0.3) & (rows[:, 1] > 0.3)
    rows[::17, 2] = np.nan
    pipeline = make_pipeline(SimpleImputer(), ScorecardClassifier(effort=0))
    search = GridSearchCV(pipeline, {"scorecardclassifier__max_terms": [1, 2]}, cv=3, scoring="roc_auc")
    assert search.fit(rows, labels).best_params_ == {"scorecardclassifier__max_terms": 2}


def test_balanced_classes_take_the_weights_of_the_rows_into_account():
    rows, labels = [[0]] * 10 + [[1]] * 10, np.array([0] * 10 + [1] * 10)
    model = ScorecardClassifier(class_weight="balanced").fit(rows, labels, sample_weight=1 + 9 * labels)
    card = ts.fit(rows, labels, max_terms=5, class_weight="balanced", sample_weight=1 + 9 * labels)
    assert model.card_.log_odds[0] == card.log_odds[0]
    assert float(model.card_.log_odds[1] - card.log_odds[1]) == pytest.approx(np.log(1 / 10))
