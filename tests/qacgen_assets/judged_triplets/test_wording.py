from qacgen_assets.judged_triplets.wording import share_found, share_of_book_terms


def test_a_word_that_gives_questions_their_form_is_the_subject_of_a_text_that_has_no_other():
    assert share_found("the effect", "A cause comes first.", "en") == 0
    assert share_found("the effect", "An effect comes last.", "en") == 1
    assert share_found("the effect of tides", "Tides come twice a day.", "en") == 1


def test_long_words_are_taken_for_terms_only_in_a_language_whose_wording_is_known():
    assert share_of_book_terms("Photosynthesis feeds plants.", frozenset(), "en") == 0
    assert share_of_book_terms("Andererseits wachsen Pflanzen.", frozenset(), "de") is None


def test_an_everyday_word_is_no_term_however_long():
    assert share_of_book_terms("It sinks instead, regardless.", frozenset(), "en") == 1
