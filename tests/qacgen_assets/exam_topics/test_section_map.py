from unittest.mock import Mock

from qacgen_assets.exam_topics import section_map
from qacgen_assets.exam_topics.section_map import Asked, SectionMap
from qacgen_resources.lake.names import BookId


def test_a_book_is_loaded_once_and_only_when_it_is_searched(monkeypatch):
    monkeypatch.setattr(section_map, "BookMap", book_map := Mock(**{"return_value.nearest.return_value": [None]}))
    sections = SectionMap(Mock(books=[Mock(id=BookId("default", name)) for name in ("rocks", "tides")]))

    def loaded():
        return [call.args[0].id.book for call in book_map.call_args_list]

    sections.matches([])
    sections.matches([Asked("Why?")], "tides")
    assert loaded() == ["tides"]
    sections.matches([Asked("Why?")])
    assert loaded() == ["tides", "rocks"]
