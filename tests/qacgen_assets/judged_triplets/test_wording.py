from qacgen_assets.judged_triplets.wording import share_found


def test_a_word_that_gives_questions_their_form_is_the_subject_of_a_text_that_has_no_other():
    assert share_found("the effect", "A cause comes first.", "en") == 0
    assert share_found("the effect", "An effect comes last.", "en") == 1
    assert share_found("the effect of tides", "Tides come twice a day.", "en") == 1
