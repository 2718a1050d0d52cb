"""Sparse products of which only a few entries are wanted. They never hold the whole result."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from scipy.sparse import csr_matrix
from sparse_dot_topn import sp_matmul_topn

Vector = NDArray[np.float64]

# Far above any sum. Added to an entry, it puts that above the threshold; taken away, below.
_MARK = 2.0**16


def matrix(rows: NDArray[Any], columns: NDArray[Any], values: ArrayLike, shape: tuple[int, int]) -> csr_matrix:
    return csr_matrix((np.broadcast_to(np.asarray(values, float), np.shape(rows)), (rows, columns)), shape)


def row_numbers(rows: csr_matrix) -> NDArray[np.intp]:
    """Of each stored entry."""
    return np.repeat(np.arange(rows.shape[0]), np.diff(rows.indptr))


def with_values(pattern: csr_matrix, values: ArrayLike) -> csr_matrix:
    data = np.array(np.broadcast_to(values, pattern.nnz), float)
    return csr_matrix((data, pattern.indices, pattern.indptr), pattern.shape)


def shares(rows: csr_matrix, smoothing: float = 1e-300) -> csr_matrix:
    """Each row over its sum."""
    numbers = row_numbers(rows)
    return with_values(rows, rows.data / (np.bincount(numbers, rows.data, rows.shape[0]) + smoothing)[numbers])


class Factor:
    """The right side of a product. Each row of a result depends on that row of the left side alone."""

    def __init__(self, rows: csr_matrix, threads: int) -> None:
        self._marked = sparse.vstack([rows, sparse.identity(rows.shape[1], format="csr")], format="csr")
        self._threads = threads

    def top(self, left: csr_matrix, count: int, without: csr_matrix) -> csr_matrix:
        """The largest positive entries of each row, but for those in `without`, the largest first."""
        return self._product(left, with_values(without, -_MARK), count, 0, is_sorted=True)

    def at(self, left: csr_matrix, wanted: csr_matrix) -> Vector:
        """The product's value at each stored entry of `wanted`, whose indices are sorted."""
        if not left.nnz:
            return np.zeros(wanted.nnz)
        found = self._product(left, with_values(wanted, _MARK), np.diff(wanted.indptr).max(), _MARK / 2)
        found.sort_indices()
        return np.asarray(found.data - _MARK)

    def _product(
        self, left: csr_matrix, marks: csr_matrix, count: int, least: float, is_sorted: bool = False
    ) -> csr_matrix:
        marked = sparse.hstack([left, marks], format="csr")
        count = max(min(count, self._marked.shape[1] - 1), 1)
        return csr_matrix(sp_matmul_topn(marked, self._marked, count, float(least), is_sorted, n_threads=self._threads))
