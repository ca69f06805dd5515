"""The five undersampled forests of Ogawa et al. (2019), section 2.3, for scikit-learn."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import RandomForestClassifier
from sklearn.utils import Tags, check_array, check_consistent_length, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from curator.models.common.tree_arrays import RATIOS, Trees, corrected


class ProgressiveForestClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Random forests that see every positive and one to five times as many negatives.

    The greater of the two classes is the positive one. The parameters are those of
    `RandomForestClassifier`, and apply to each forest.

    Attributes:
        forests_: The five forests, from ×1 to ×5.
        rates_: For each forest, the share of the negatives that it saw.
    """

    def __init__(
        self,
        n_estimators: int = 100,
        *,
        min_samples_leaf: int = 1,
        max_features: str | float | None = "sqrt",
        n_jobs: int | None = None,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.min_samples_leaf = min_samples_leaf
        self.max_features = max_features
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """A weight is a frequency: a row of weight 2 counts as two rows."""
        x, labels = validate_data(self, X, y, accept_sparse="csr", dtype=np.float32)
        check_classification_targets(labels)
        weight = np.ones(len(labels))
        if sample_weight is not None:
            weight = check_array(sample_weight, ensure_2d=False, ensure_non_negative=True)
            check_consistent_length(labels, weight)
        if weight.ndim != 1 or not weight.any():
            raise ValueError("sample_weight must hold one weight a row, and not all zero.")
        self.classes_ = np.unique(labels[weight > 0])
        if len(self.classes_) != 2:
            raise ValueError(
                f"Only binary classification is supported. Found {len(self.classes_)} class(es)."
            )
        positive = labels == self.classes_[1]
        random = check_random_state(self.random_state)
        fitted = [self._fit_forest(x, positive, weight, ratio, random) for ratio in RATIOS]
        self.forests_ = [forest for forest, _ in fitted]
        self.rates_ = np.array([rate for _, rate in fitted])
        return self

    def _fit_forest(
        self,
        x: Any,
        positive: NDArray[np.bool_],
        weight: NDArray[np.float64],
        ratio: int,
        random: np.random.RandomState,
    ) -> tuple[RandomForestClassifier, float]:
        # Shuffling by a hash of each row makes the sample independent of the rows' order.
        shuffled = np.argsort(x @ random.uniform(0, 1000, x.shape[1]) % 1, kind="stable")
        positives, negatives = shuffled[positive[shuffled]], shuffled[~positive[shuffled]]
        positive_weight, negative_weight = weight[positives].sum(), weight[negatives].sum()
        kept = _draw(positives, weight, positive_weight, random)
        drawn = _draw(negatives, weight, min(ratio * positive_weight, negative_weight), random)
        rows = np.concatenate([kept, drawn])
        forest = RandomForestClassifier(**self.get_params() | {"random_state": random})
        forest.fit(x[rows], positive[rows])
        return forest, (len(drawn) / negative_weight) / (len(kept) / positive_weight)

    def predict_votes(self, X: ArrayLike) -> NDArray[np.float64]:
        """Each forest's probability of a positive, in a column: the input of the cascade."""
        check_is_fitted(self)
        x = validate_data(self, X, accept_sparse="csr", dtype=np.float32, reset=False)
        return np.column_stack([forest.predict_proba(x)[:, 1] for forest in self.forests_])

    def predict_proba(self, X: ArrayLike) -> NDArray[np.float64]:
        """The forests' mean, corrected for undersampling."""
        chances = corrected(self.predict_votes(X), self.rates_)
        return np.column_stack([1 - chances, chances])

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        likelier = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likelier])

    def to_arrays(self) -> Trees:
        """The fitted trees, free of scikit-learn."""
        check_is_fitted(self)
        return Trees.of(self.forests_, self.rates_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.input_tags.sparse = True
        return tags


def _draw(
    rows: NDArray[np.intp], weight: NDArray[np.float64], size: float, random: np.random.RandomState
) -> NDArray[np.intp]:
    """Systematic sampling: rows in proportion to their weight, with the fewest repeats."""
    ends, count = np.cumsum(weight[rows]), max(1, round(size))
    points = (np.arange(count) + random.uniform()) * ends[-1] / count
    return np.asarray(rows[np.searchsorted(ends, points)])
