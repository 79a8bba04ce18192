"""The built-in model, with its vectors kept on disk so that a second run is quick."""

import sqlite3
from pathlib import Path

import numpy as np

from hub.index.embedders import BUILT_IN, LocalOptions, Purpose, Spec, load
from hub.index.embedders.calibration import SAMPLES, Calibration
from vaults.index.vectors import Array, unit


class CachedEmbedder:
    """Embeds each text once, across runs."""

    def __init__(self, cache: Path) -> None:
        self.spec = Spec(kind="onnx", model=BUILT_IN, is_quantized=True)
        self._model = load(self.spec, LocalOptions(threads=1, api_key=None))
        self._db = sqlite3.connect(cache, timeout=60, isolation_level=None, check_same_thread=False)
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = OFF")
        self._db.execute("CREATE TABLE IF NOT EXISTS e (t TEXT PRIMARY KEY, v BLOB)")
        calibration = Calibration.of(BUILT_IN, [], self.embed(SAMPLES, "passage"))
        self._shift, self.spread = calibration.shift, calibration.spread

    def embed(self, texts: list[str], purpose: Purpose) -> Array:
        return np.array([self._vector(text) for text in texts])

    def as_stored(self, texts: list[str]) -> Array:
        """As a vault has them."""
        return unit(self.embed(texts, "passage") - self._shift)

    def _vector(self, text: str) -> Array:
        if known := self._db.execute("SELECT v FROM e WHERE t = ?", [text]).fetchone():
            return np.frombuffer(known[0], np.float32)
        vector: Array = self._model.embed([text], "passage")[0]
        self._db.execute("REPLACE INTO e VALUES (?, ?)", [text, vector.tobytes()])
        return vector
