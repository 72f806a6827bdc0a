"""Unit vectors and their cosines."""

import numpy as np


def unit(vectors: np.ndarray) -> np.ndarray:
    """A vector, or each row, scaled to length 1."""
    return (vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-12)).astype(np.float32)


def cosines(rows: np.ndarray, vector: np.ndarray) -> np.ndarray:
    """Of unit rows with a unit vector. Not a matrix product, whose last digits depend on the number of rows."""
    return (rows * vector).sum(axis=-1).clip(-1, 1)
