import json

import jsonschema

from docs.generate import DOCS, generated_files
from tests.support.home_fixtures import first_run  # noqa: F401


def test_generated_docs_have_not_drifted():
    drifted = [path.name for path, text in generated_files().items() if path.read_text(encoding="utf-8") != text]
    assert not drifted, "run `make docs`"


def test_published_items_fit_the_published_schema(first_run):  # noqa: F811
    validator = jsonschema.Draft202012Validator(json.loads((DOCS / "dataset-item.schema.json").read_text()))
    for item in first_run.items():
        validator.validate(item)
    assert not validator.is_valid({**item, "citations": [{"page": 1}]})
