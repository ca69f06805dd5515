"""Fitted decision trees as plain arrays, which NumPy alone can walk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from curator.models.common.arrays import Floats
from curator.models.interface import Weights

RATIOS = (1, 2, 3, 4, 5)
"""How many negatives each forest sees for a positive."""
_WALKS_AT_ONCE = 1 << 14
"""Few enough (row, tree) pairs to stay in the processor's cache."""
_LEVELS_AT_ONCE = 6
"""Levels between checks for walks that reached a leaf. A check costs more than an idle step."""


@dataclass(frozen=True, slots=True)
class Trees:
    """Progressive forests, their nodes laid end to end."""

    roots: NDArray[np.int32]
    """A row for each forest, from ×1 upwards, and a column for each of its trees."""
    rates: NDArray[np.float64]
    """For each forest, how far undersampling lowered the odds of a negative."""
    feature: NDArray[np.int32]
    """Below zero at a leaf."""
    value: NDArray[np.float64]
    """A split's threshold, or a leaf's share of positives."""
    children: NDArray[np.int32]
    """Each node's left and right child."""

    @classmethod
    def of(cls, forests: Sequence[Sequence[Any]], rates: NDArray[np.float64]) -> Self:
        """From scikit-learn's trees, each fitted on both classes, through their public arrays."""
        trees = [tree.tree_ for forest in forests for tree in forest]
        roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])
        children = [
            np.column_stack([tree.children_left, tree.children_right]) + root
            for tree, root in zip(trees, roots, strict=True)
        ]
        values = [np.where(t.feature < 0, t.value[:, 0, 1], t.threshold) for t in trees]
        return cls(
            roots.astype(np.int32).reshape(len(forests), -1),
            rates,
            np.concatenate([tree.feature for tree in trees], dtype=np.int32),
            np.concatenate(values),
            np.concatenate(children, dtype=np.int32),
        )

    @classmethod
    def union(cls, parts: Sequence[Self]) -> Self:
        """Pool the trees of each ratio."""
        starts = np.cumsum([0, *(len(part.value) for part in parts[:-1])], dtype=np.int32)
        placed = list(zip(parts, starts, strict=True))
        return cls(
            np.hstack([part.roots + start for part, start in placed]),
            np.mean([part.rates for part in parts], axis=0),
            np.concatenate([part.feature for part in parts]),
            np.concatenate([part.value for part in parts]),
            np.concatenate([part.children + start for part, start in placed]),
        )

    @classmethod
    def load(cls, weights: Weights) -> Self:
        trees = cls(*(weights[field.name] for field in fields(cls)))
        splits = np.flatnonzero(trees.feature >= 0)
        children = trees.children[splits]
        # Weights may come from someone else's file, and a walk round a cycle would never end.
        if (children <= splits[:, None]).any() or (children >= len(trees.value)).any():
            raise ValueError("the trees are damaged")
        return trees

    def weights(self) -> Weights:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def votes(self, x: NDArray[np.float32]) -> NDArray[np.float64]:
        """Each forest's probability for each row, as its `predict_proba` gives it."""
        forests, trees = self.roots.shape
        leaves = np.empty((len(x), forests * trees))
        for tree, reached in enumerate(self._leaves(x)):
            leaves[:, tree] = self.value.take(reached)
        return np.asarray(leaves.reshape(len(x), forests, trees).mean(axis=2))

    def _leaves(self, x: NDArray[np.float32]) -> Iterator[NDArray[np.intp]]:
        """For each tree, the leaf of each row. All rows walk down a few trees together."""
        is_split, roots = self.feature >= 0, self.roots.ravel().astype(np.intp)
        # A leaf is its own child, so a walk that has ended stays where it is.
        children = np.where(is_split[:, None], self.children, np.arange(len(is_split))[:, None])
        cells, first_cell = x.T.ravel(), self.feature.clip(0) * np.intp(len(x))
        step = 1 + _WALKS_AT_ONCE // (1 + len(x))
        for start in range(0, len(roots), step):
            some = roots[start : start + step]
            reached = some.repeat(len(x))
            walks = np.arange(len(reached))
            while len(walks):
                nodes, rows = reached.take(walks), walks % len(x)
                for _ in range(_LEVELS_AT_ONCE):
                    right = cells.take(first_cell.take(nodes) + rows) > self.value.take(nodes)
                    nodes = children.take(2 * nodes + right)
                reached[walks] = nodes
                walks = walks[is_split.take(nodes)]
            yield from reached.reshape(len(some), len(x))


def corrected(votes: Floats, rates: Floats) -> Floats:
    """One probability a row: the forests' mean, with the bias of undersampling taken out."""
    scaled = votes * rates
    chances: Floats = (scaled / (scaled + 1 - votes)).mean(axis=1)
    return chances
