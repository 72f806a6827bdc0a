import pytest

from qacgen.access import EVERY_COURSE, Grant, read_tokens
from qacgen_resources.errors import InputError

FIRST, SECOND = "first-0123456789abcdef", "second#0123456789abcdef"
LISTED = f"# Spring term\n\n{FIRST}\tbiology, química  # two\n{SECOND} *\n"


@pytest.mark.parametrize(
    "content",
    [
        LISTED.encode(),
        LISTED.replace("\n", "\r\n").encode("utf-8-sig"),
        LISTED.encode("utf-16"),
        LISTED.replace("í", "i\u0301").rstrip().encode(),
        f'"{FIRST}";"biology";"química"\n"{SECOND}";"*";\n'.encode(),
    ],
)
def test_a_file_grants_each_token_its_courses_however_it_was_saved(tmp_path, content):
    (tmp_path / "tokens").write_bytes(content)
    tokens = read_tokens(None, file=tmp_path / "tokens")
    assert (tokens.grant(FIRST), tokens.grant(SECOND)) == (Grant(frozenset({"biology", "química"})), EVERY_COURSE)
    assert [tokens.grant(given) for given in ("", FIRST[:-1], FIRST + " ", FIRST.upper(), "\ud800")] == [None] * 5
    assert FIRST not in repr(vars(tokens))


def test_one_token_grants_the_courses_named_or_else_all():
    assert read_tokens(None) is None
    assert read_tokens(FIRST).grant(FIRST).allows("anything")
    grant = read_tokens(FIRST, ["biology"]).grant(FIRST)
    assert [grant.allows(course) for course in ("biology", "Biology", "bio", "*")] == [True, False, False, False]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"biology {FIRST}", "line 1: use at least 16"),
        (f"\n{FIRST}", "line 2: the token has no course"),
        (f"{FIRST} a\n{FIRST} b", "line 2: this token is listed twice"),
        ("# none yet", "lists no token"),
    ],
)
def test_a_bad_file_is_refused_without_showing_a_token(tmp_path, content, message):
    (tmp_path / "tokens").write_text(content)
    with pytest.raises(InputError, match=message) as caught:
        read_tokens(None, file=tmp_path / "tokens")
    assert FIRST not in str(caught.value)
