"""Writes weights in llama.cpp's Q4_K format, which the `gguf` package can read but not write."""

import numpy as np

BLOCK = 256
_GROUP = 32
_BLOCKS_AT_ONCE = 512  # keeps the temporaries in the processor's cache


def quantize_q4_k(weights: np.ndarray) -> np.ndarray:
    """A row of bytes for each row of weights, whose length must be a multiple of 256."""
    groups = weights.reshape(-1, BLOCK // _GROUP, _GROUP)
    packed = [_pack(groups[start : start + _BLOCKS_AT_ONCE]) for start in range(0, len(groups), _BLOCKS_AT_ONCE)]
    return np.concatenate(packed).reshape(weights.shape[0], -1)


def _pack(groups: np.ndarray) -> np.ndarray:
    step, offset = _fit(groups)
    step_unit, steps = _six_bits(step)
    offset_unit, offsets = _six_bits(offset)
    levels = _levels(groups, step_unit.astype(np.float32) * steps, offset_unit.astype(np.float32) * offsets)
    nibbles = levels.astype(np.uint8)
    fields = [
        step_unit.view(np.uint8),
        offset_unit.view(np.uint8),
        steps[:, :4] | (steps[:, 4:] >> 4 << 6),
        offsets[:, :4] | (offsets[:, 4:] >> 4 << 6),
        (steps[:, 4:] & 15) | ((offsets[:, 4:] & 15) << 4),
        (nibbles[:, 0::2] | (nibbles[:, 1::2] << 4)).reshape(len(groups), -1),
    ]
    return np.concatenate(fields, axis=1)


def _fit(groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each group's step and offset: spanning its range first, then refitted by least squares to the chosen levels."""
    offset = np.maximum(-groups.min(axis=2), 0)
    step = (groups.max(axis=2) + offset) / 15
    levels = _levels(groups, step, offset)
    mean_level = np.einsum("bgi->bg", levels) / _GROUP
    levels -= mean_level[..., None]
    spread = np.einsum("bgi,bgi->bg", levels, levels)
    step = np.divide(np.einsum("bgi,bgi->bg", levels, groups), spread, out=step, where=spread > 0)
    return step, np.maximum(step * mean_level - np.einsum("bgi->bg", groups) / _GROUP, 0)


def _levels(groups: np.ndarray, step: np.ndarray, offset: np.ndarray) -> np.ndarray:
    inverse = np.divide(1, step, out=np.zeros_like(step), where=step > 0)
    return np.rint((groups + offset[..., None]) * inverse[..., None]).clip(0, 15)


def _six_bits(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    unit = (values.max(axis=1, keepdims=True) / 63).astype(np.float16)
    multiples = np.divide(values, unit, out=np.zeros_like(values), where=unit > 0)
    return unit, np.rint(multiples).clip(0, 63).astype(np.uint8)
