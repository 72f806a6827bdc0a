from qacgen_assets.hard_negatives.families import Families
from tests.support.indexed_books import chapter_chunks


def families_of(*passages):
    return Families(chapter_chunks(passages)[2:], ())


def stressing(*terms):
    return {"text": " ".join(f"We study {term}. It is {term}." for term in terms), "terms": terms}


def under(*titles, section="Kinds"):
    return [{"text": f"On {title}.", "heading_path": ("Chapter", section, title)} for title in titles]


def test_terms_with_one_noun_or_one_ending_are_a_family():
    families = families_of(stressing("drag force", "normal forces", "stoicism", "moral realism", "drag chute"))
    assert families.of("spring force") == ["drag force", "normal forces"]
    assert families.of("Hedonism") == ["stoicism", "moral realism"]
    assert families.of("force") == families.of("chute") == []


def test_a_phrase_that_is_no_term_joins_no_family():
    once = {"text": "A lift force is rare.", "terms": ("lift force",)}
    unstressed = "The next force acts, and the next force rests."
    families = families_of(stressing("types of forces", "three forces", "Hooke’s force"), once, unstressed)
    assert families.of("spring force") == []


def test_a_heading_joins_a_family_as_the_text_writes_it():
    passage = {"text": "A drag force slows. No drag force pushes.", "heading_path": ("Chapter", "Drag Forces")}
    assert families_of(passage).of("spring force") == ["drag force"]


def test_the_titles_in_a_section_are_a_family_only_where_they_list_terms():
    fallacies = ["Equivocation", "Straw person", "False cause"]
    essay = ["Ambiguity", "Why should we care about it?", "What the critics have said"]
    families = families_of(*under(*fallacies, "Summary"), *under(*essay, "Summary", section="Debate"))
    assert families.of("equivocation") == fallacies
    assert families.of("ambiguity") == []


def test_the_title_that_a_term_stands_under_is_its_class_and_not_of_its_family():
    families = families_of(stressing("contact forces", "weak force"), *under("Drag force", section="Contact forces"))
    assert families.of("drag force") == ["Drag force", "weak force"]
