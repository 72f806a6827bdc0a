import unicodedata

import pytest

from qacgen_resources.readers.markup.decoding import decode

SPANISH = "# Año uno\n\nEl niño preguntó: “¿por qué sube la marea?” — y el capitán, según él, no respondió.\n" * 3
RUSSIAN = "Прилив бывает два раза в сутки, потому что Луна притягивает воду, а Земля вращается под ней.\n" * 3
JAPANESE = "月が海水を引っ張り、地球が自転しているため、満潮は一日に二回起こります。\n" * 3


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((SPANISH, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")),
        (RUSSIAN, "cp1251"),
        (JAPANESE, "shift_jis"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_give_the_same_text(text, encoding, line_end):
    decoded, warnings = decode(text.replace("\n", line_end).encode(encoding))
    assert decoded == text
    assert bool(warnings) == (not encoding.startswith("utf"))


def test_accents_saved_apart_are_composed():
    assert decode(unicodedata.normalize("NFD", SPANISH).encode())[0] == SPANISH


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_a_page_that_declares_latin_1_is_read_as_it_was_saved(encoding):
    page = '<meta charset="iso-8859-1"><p>“café”'
    assert decode(page.encode(encoding)) == (page, ())


def test_one_broken_byte_spoils_only_itself():
    text, warnings = decode(SPANISH.encode() + b"\xff")
    assert text == SPANISH + "\ufffd"
    assert "could not be decoded (1)" in warnings[0]
