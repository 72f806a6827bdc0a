"""Runs the system's Tesseract on page images, and keeps each result in the user's cache folder."""

import gzip
import hashlib
import os
import re
import shutil
import subprocess
import uuid
import zlib
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pypdfium2
from platformdirs import user_cache_path

_DOTS_PER_INCH = 300
_LONGEST_SIDE = 4200
_SECONDS_PER_PAGE = 300


class OcrFailed(Exception):
    """Tesseract gave no result for a page."""


class Image(NamedTuple):
    pixels: np.ndarray
    scale: float
    """Pixels to a point."""

    def turned(self, degrees_clockwise: int) -> "Image":
        return Image(np.rot90(self.pixels, -degrees_clockwise // 90), self.scale)


def render(page: pypdfium2.PdfPage) -> Image:
    # Scanning apps often declare a page of one point a pixel.
    scale = min(_DOTS_PER_INCH / 72, _LONGEST_SIDE / max(*page.get_size(), 1))
    pixels = page.render(scale=scale, grayscale=True, may_draw_forms=False).to_numpy()
    return Image(pixels.reshape(pixels.shape[:2]).copy(), scale)


class Tesseract:
    def __init__(self, program: str) -> None:
        self._program = program
        self._version = self._run(["--version"]).partition("\n")[0]
        self.packs = frozenset(self._run(["--list-langs"]).splitlines()[1:])

    @classmethod
    def find(cls) -> "Tesseract | None":
        program = shutil.which("tesseract")
        try:
            return cls(program) if program else None
        except OcrFailed:
            return None

    def read(self, image: Image, packs: str, *, as_one_block: bool = False) -> str:
        """The page as hOCR."""
        layout = ["--psm", "6"] if as_one_block else []
        return self._cached(image, [*layout, "-l", packs, "-c", "tessedit_create_hocr=1"])

    def orientation(self, image: Image) -> tuple[int, str | None]:
        """How far to turn the page clockwise, and its script, if there is enough text to tell."""
        try:
            report = self._cached(image, ["--psm", "0"]) if "osd" in self.packs else ""
        except OcrFailed:
            report = ""
        turn, script = re.search(r"Rotate: (\d+)", report), re.search(r"Script: (\w+)", report)
        return int(turn[1]) if turn else 0, script[1] if script else None

    def _cached(self, image: Image, options: list[str]) -> str:
        height, width = image.pixels.shape
        data = b"P5 %d %d 255\n" % (width, height) + image.pixels.tobytes()
        key = hashlib.sha256(repr((self._version, options)).encode() + data).hexdigest()
        path = user_cache_path("qacgen") / "ocr" / key[:2] / f"{key[2:34]}.gz"
        with suppress(OSError, EOFError, zlib.error):
            return gzip.decompress(path.read_bytes()).decode()
        result = self._run(["stdin", "stdout", "--dpi", str(_DOTS_PER_INCH), *options], data)
        # A cache that cannot be written costs only time.
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_suffix(f".{uuid.uuid4().hex}")
            draft.write_bytes(gzip.compress(result.encode()))
            draft.replace(path)
        return result

    def _run(self, arguments: list[str], data: bytes = b"") -> str:
        # Pages are read side by side, which is faster than Tesseract's own threads.
        environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
        try:
            done = subprocess.run(
                [self._program, *arguments], input=data, capture_output=True, env=environment, timeout=_SECONDS_PER_PAGE
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise OcrFailed(str(error)) from error
        if done.returncode:
            raise OcrFailed(
                done.stderr.decode(errors="replace").strip().rpartition("\n")[2] or f"status {done.returncode}"
            )
        return done.stdout.decode(errors="replace")
