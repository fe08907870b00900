"""How likely a statement is to tell something lasting: a small classifier on its meaning and its shape.

It is fitted to the statements in `examples/` the first time that it is needed, and kept in the cache.
"""

import hashlib
import io
from functools import cache
from pathlib import Path

import numpy as np
from filelock import FileLock

from household.basics import folders
from household.basics.files import write_whole
from household.engines import embedding
from household.memory.noticing import shapes

EXAMPLES = Path(__file__).parent / "examples"
SHAPE_WEIGHT = 0.25
SHRINKAGE = 0.05
NEWTON_STEPS = 10


def chance(clause: str) -> float:
    return float(_squashed(_features(clause) @ _weights()))


def _features(clause: str) -> np.ndarray:
    return np.concatenate([embedding.embed(clause), SHAPE_WEIGHT * np.array(shapes.cues(clause)), [1]])


@cache
def _weights() -> np.ndarray:
    sources = [EXAMPLES / "lasting.txt", EXAMPLES / "fleeting.txt", Path(shapes.__file__), Path(__file__)]
    version = hashlib.sha256(embedding.NAME.encode() + b"".join(path.read_bytes() for path in sources))
    kept = folders.cache() / "lasting-facts" / f"{version.hexdigest()[:16]}.npy"
    with FileLock(kept.with_suffix(".lock")):  # Fitting is slow, so one process does it for all.
        if not kept.is_file():
            lasting, fleeting = map(_statements, sources[:2])
            features = np.array([_features(clause) for clause in lasting + fleeting])
            saved = io.BytesIO()
            np.save(saved, _fitted(features, np.arange(len(features)) < len(lasting)))
            write_whole(kept, saved.getvalue())
    return np.load(kept)


def _statements(path: Path) -> list[str]:
    return [line for line in path.read_text().splitlines() if line and not line.startswith("#")]


def _fitted(features: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Logistic regression with a ridge penalty."""
    weights = np.zeros(features.shape[1])
    for _ in range(NEWTON_STEPS):
        chances = _squashed(features @ weights)
        slope = features.T @ (chances - labels) + SHRINKAGE * weights
        curve = (features.T * (chances * (1 - chances))) @ features + SHRINKAGE * np.eye(len(weights))
        weights -= np.linalg.solve(curve, slope)
    return weights


def _squashed(scores: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-scores))
