"""The two ways in: running marker on a PDF, and reading the JSON that it wrote elsewhere."""

import json
import sys
from contextlib import redirect_stdout
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from qacgen_resources.errors import InputError
from qacgen_resources.readers.document import Document
from qacgen_resources.readers.marker.blocks import MarkerDocument, blocks_of
from qacgen_resources.readers.marker.outline import with_outline_of, with_page_labels
from qacgen_resources.readers.markup.outline import outlined
from qacgen_resources.readers.pdf.reader import check_pdf, read_text_layer
from qacgen_resources.settings.orchestrator import ReadingSettings


def read_pdf(path: Path, settings: ReadingSettings) -> Document:
    """The text is marker's. It knows neither bookmarks nor printed page numbers, so those come from the PDF."""
    check_pdf(path, settings)
    output = MarkerDocument.model_validate(_run_marker(path, settings))
    native, labels = read_text_layer(path, settings)
    blocks, title = blocks_of(output), None
    if any(block.level == 1 for block in native.blocks):
        blocks = with_outline_of(native.blocks, blocks)
    else:
        blocks, title = outlined(blocks)
    return native.model_copy(update={"title": native.title or title, "blocks": tuple(with_page_labels(blocks, labels))})


def read_marker_json(path: Path, settings: ReadingSettings) -> Document:
    try:
        output = MarkerDocument.model_validate(json.loads(path.read_bytes()))
    except ValidationError as error:
        raise InputError(
            f"{path.name} is JSON, but not marker's pages. Write it with `marker_single --output_format json`."
        ) from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path.name} is not valid JSON, and may be truncated: {error}. Copy it again.") from error
    pages = max((page.position for page in output.children), default=0)
    if pages > settings.max_pages:
        raise InputError(
            f"{path.name} has {pages:,} pages, over the limit of {settings.max_pages:,}. Raise reading.max_pages."
        )
    blocks, title = outlined(blocks_of(output))
    return Document(title=title, language=None, pages=pages, blocks=tuple(blocks), warnings=())


def _run_marker(path: Path, settings: ReadingSettings) -> dict[str, Any]:
    if find_spec("marker") is None:
        raise InputError(
            "The marker parser is not installed. Run `pip install '.[marker]'` in qacgen's folder, "
            "or use --parser native."
        )
    options = {
        "disable_ocr": settings.ocr == "never",
        "force_ocr": settings.ocr == "always",
        **settings.marker_options,
        "extract_images": False,
    }
    try:
        # Standard output may be carrying a JSON report.
        with redirect_stdout(sys.stderr):
            from marker.converters.pdf import PdfConverter
            from marker.models import create_model_dict, shutdown_models

            models = create_model_dict()
            try:
                output = PdfConverter(models, renderer="marker.renderers.json.JSONRenderer", config=options)(str(path))
            finally:
                shutdown_models(models)
    # marker passes on whatever its downloads, servers and models raise.
    except Exception as error:
        cause = f"{type(error).__name__}: {error}".splitlines()[0][:160]
        raise InputError(
            f"marker could not read {path.name} ({cause}).\n"
            "It downloads its models on first use: check the network, or use --parser native."
        ) from error
    return dict(output.model_dump(exclude={"metadata"}))
