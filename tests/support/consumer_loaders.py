"""Runs in the consumers' environment: `consumer_loaders.py FUNCTION RESULT PATH…`."""

import json
import sys
from pathlib import Path


def deepeval(path):
    from deepeval.dataset import EvaluationDataset

    dataset = EvaluationDataset()
    dataset.add_goldens_from_json_file(path)
    return [golden.model_dump() for golden in dataset.goldens]


def llamaindex(path):
    from llama_index.core.llama_dataset import LabelledRagDataset

    return [example.model_dump(mode="json") for example in LabelledRagDataset.from_json(path).examples]


def beir(folder):
    from beir.datasets.data_loader import GenericDataLoader

    return {split.stem: GenericDataLoader(folder).load(split.stem) for split in Path(folder, "qrels").iterdir()}


def moodle(path):
    from dataclasses import asdict

    from moodle_xml_parser.parser import parse_file

    return [asdict(question) for question in parse_file(path)["multichoice"]]


def gift(path):
    from pygiftparser.parser import parse

    return [
        {
            "kind": type(question.answer).__name__,
            "category": question.category,
            "text": question.text,
            "options": [[option.text, option.percentage, option.feedback] for option in question.answer.options],
        }
        for question in parse(Path(path).read_text(encoding="utf-8")).questions
    ]


def qti(path):
    from xml.etree import ElementTree

    import qti2latex as reader

    folder = Path(path).with_suffix("")
    reader.shutil.unpack_archive(path, folder, "zip")
    (listed,) = reader.findall_anyns(ElementTree.parse(folder / "imsmanifest.xml").getroot(), "file")
    return [
        {
            **reader.get_qti_metadata(item),
            "stem": reader.get_item_stem(item),
            "choices": dict(reader.get_choices(item)),
            "right": sorted(reader.get_correct_idents(item)),
            "feedback": [reader.get_item_stem(feedback) for feedback in reader.findall_anyns(item, "itemfeedback")],
        }
        for item in reader.findall_anyns(ElementTree.parse(folder / listed.get("href")).getroot(), "item")
    ]


def anki(*paths):
    """The cards of a collection into which the packages were imported in turn."""
    from anki.collection import Collection, ImportAnkiPackageRequest

    collection = Collection(str(Path(paths[0]).with_suffix(".anki2")))
    for path in paths:
        collection.import_anki_package(ImportAnkiPackageRequest(package_path=path))
    return [
        {
            "deck": collection.decks.name(card.did),
            "front": card.render_output().question_text,
            "back": card.render_output().answer_text,
            "sounds": len(card.question_av_tags()),
            "tags": card.note().tags,
        }
        for card in map(collection.get_card, sorted(collection.find_cards("")))
    ]


if __name__ == "__main__":
    function, result, *arguments = sys.argv[1:]
    Path(result).write_text(json.dumps(globals()[function](*arguments)))
