"""Short scorecards as a scikit-learn classifier. It needs the extra ``thelma-sym[sklearn]``."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from thelma_sym.data import Scorecard, fit
from thelma_sym.data.dataset import Cuts, class_factors
from thelma_sym.errors import InputError

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils import Tags
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import _check_sample_weight, check_is_fitted, column_or_1d, validate_data
except ImportError as error:
    raise ImportError("thelma_sym.sklearn needs scikit-learn 1.6 or later: pip install thelma-sym[sklearn]") from error

__all__ = ["ScorecardClassifier"]


class ScorecardClassifier(ClassifierMixin, BaseEstimator):
    """:func:`thelma_sym.fit` within bounds, for two classes. The fitted :class:`Scorecard` is ``card_``.

    Every row gets a class: a value that the card has never seen meets none of its conditions, and scores no points.

    >>> model = ScorecardClassifier(max_terms=2).fit([[age] for age in range(40)], [age >= 30 for age in range(40)])
    >>> model.predict([[12], [35]]).tolist(), len(model.card_.cuts)
    ([False, True], 1)
    """

    def __init__(
        self,
        max_terms: int = 5,
        max_points: int = 5,
        *,
        positive: Hashable = None,
        categorical: Iterable[str] = (),
        cuts: Cuts | None = None,
        class_weight: Mapping[Hashable, float] | str | None = None,
        directions: Mapping[str, str | int] | None = None,
        effort: float = 1,
        seed: int = 0,
        progress: bool = False,
    ) -> None:
        self.max_terms, self.max_points, self.positive = max_terms, max_points, positive
        self.categorical, self.cuts, self.class_weight, self.directions = categorical, cuts, class_weight, directions
        self.effort, self.seed, self.progress = effort, seed, progress

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Find the card. A frame keeps its column names, categories and dates; other columns are x1, x2, …"""
        rows, labels = self._rows(X, reset=True), column_or_1d(y, warn=True)
        check_classification_targets(labels)
        self.classes_ = np.unique(labels)
        if len(self.classes_) != 2:
            raise InputError(f"Only binary classification is supported. y has {len(self.classes_)} classes.")
        if self.max_terms is None and self.max_points is None:
            raise InputError("max_terms or max_points must be given; thelma_sym.fit finds a card without bounds")
        options, weights = self.get_params(), _check_sample_weight(sample_weight, labels)
        options["positive"] = self.classes_[1] if self.positive is None else self.positive
        card = fit(rows, labels, sample_weight=weights, **options)
        assert isinstance(card, Scorecard) and card.log_odds
        # As elsewhere in scikit-learn, class weights move the probabilities too.
        negative, positive = class_factors(self.class_weight, card.classes, labels == card.classes[1], weights)
        slope, intercept = card.log_odds
        self.card_ = replace(card, log_odds=(slope, intercept + Fraction(f"{math.log(positive / negative):.6f}")))
        return self

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """By how many points each row is on the side of ``classes_[1]``; the border is half a point from a total."""
        excess = self._totals(X) - self.card_.threshold + 0.5
        return excess if self.card_.classes[1] == self.classes_[1] else -excess

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The class of each row."""
        is_second = self.decision_function(X) > 0
        return self.classes_[is_second.astype(int)]

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """For each row, the card's estimate of the probability of each of ``classes_``."""
        risks = np.array([self.card_.risk_at(total) for total in self._totals(X).tolist()])
        return np.column_stack((1 - risks, risks) if self.card_.classes[1] == self.classes_[1] else (risks, 1 - risks))

    def _totals(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return np.array(self.card_.scores(self._rows(X, reset=False), unknown=0))

    def _rows(self, X: Any, reset: bool) -> Any:
        """The rows after scikit-learn's checks. Only a frame with the names of the training frame goes by name."""
        is_frame = hasattr(X, "columns")
        X = np.array(X, object) if isinstance(X, list) else X  # numpy would turn the numbers beside a word into text
        X = validate_data(self, X, reset=reset, dtype=None, ensure_all_finite=False, skip_check_array=is_frame)
        return X.to_numpy() if is_frame and not reset and not hasattr(self, "feature_names_in_") else X

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags
