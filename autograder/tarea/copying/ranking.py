"""Rank the pairs of submissions by how much they share that few others have."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from tarea.copying.code import Feature
from tarea.copying.documents import Kind, Profile

# These weights make up for a wrong result being one feature, and prose one for each word.
_WORTH: dict[Kind, float] = {"code": 1.0, "text": 1 / 3, "result": 4.0}
# A pair is listed from this weight up: two or three lines of code, or some twenty words.
_LEAST_WEIGHT = 5.0


def most_holders(class_size: int) -> int:
    """The most students who may have a feature that still counts as rare."""
    # What everyone has may be the handout, of which an Otter zip has no copy to compare with.
    return min(max(class_size // 20, 6), max(class_size // 2, 2), class_size - 1)


def ranked(
    profiles: Sequence[Profile], class_size: int
) -> Iterator[tuple[int, int, float, float, set[Feature]]]:
    """Each pair's two positions, weight, overlap and shared features, the heaviest pair first."""
    groups = [
        (row, kind, features) for row, one in enumerate(profiles) for kind, _, features in one
    ]
    sizes = [len(features) for _, _, features in groups]
    rows = np.repeat(np.array([row for row, _, _ in groups], dtype=int), sizes)
    worth = np.repeat([_WORTH[kind] for _, kind, _ in groups], sizes)
    is_text = np.repeat([kind == "text" for _, kind, _ in groups], sizes)
    every = np.fromiter(chain.from_iterable(features for _, _, features in groups), np.int64)
    features, columns, holders = np.unique(every, return_inverse=True, return_counts=True)
    is_rare = holders[columns] <= most_holders(class_size)
    rows, columns, worth, is_text = (each[is_rare] for each in (rows, columns, worth, is_text))
    rarity = 1 / np.sqrt(np.maximum(holders[columns] - 1, 1))
    shape = len(profiles), len(features)
    has = sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape)
    weighed = sparse.csr_array((worth * rarity, (rows, columns)), shape)
    shared = sparse.triu(weighed @ has.T, 1).tocoo()
    own = np.bincount(rows, worth * rarity, len(profiles))
    overlap = shared.data / np.minimum(own[shared.row], own[shared.col])
    if not shared.nnz:
        return
    prose = sparse.csr_array((worth * rarity * is_text, (rows, columns)), shape) @ has.T
    # Two long submissions share some code by chance, but not much of either. They share no
    # paragraph by chance, so that counts in full however much else each of them wrote.
    weight = np.maximum(shared.data * np.sqrt(overlap), prose[shared.row, shared.col])
    for index in np.lexsort((shared.col, shared.row, -weight.round(6))):
        if weight[index] < _LEAST_WEIGHT:
            return
        one, other = int(shared.row[index]), int(shared.col[index])
        both = features[np.intersect1d(has[[one]].indices, has[[other]].indices)]
        yield one, other, float(weight[index]), float(overlap[index]), set(both.tolist())
