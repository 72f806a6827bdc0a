from qacgen_assets.parsed_markdown.chapter_keys import match_keys


def text(topic, words=60):
    return " ".join(f"{topic}{number}" for number in range(words))


EARLIER = {"air": ("air", text("a")), "water": ("water", text("w"))}


def test_a_renamed_and_moved_chapter_keeps_its_key():
    assert match_keys(["rain", "air"], [text("w", 50), text("a")], EARLIER) == ["water", "air"]


def test_a_rewritten_chapter_keeps_its_key_by_its_title():
    assert match_keys(["air", "wind"], [text("x"), text("y")], EARLIER) == ["air", "wind"]


def test_a_new_chapter_that_takes_an_old_title_does_not_take_its_key():
    assert match_keys(["air", "gases"], [text("new"), text("a")], EARLIER) == ["air-2", "air"]


def test_of_a_split_chapter_the_larger_part_keeps_the_key():
    words = text("a").split()
    assert match_keys(["intro", "gases"], [" ".join(words[:15]), " ".join(words[15:])], EARLIER) == ["intro", "air"]
