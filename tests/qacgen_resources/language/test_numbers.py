import pytest

from qacgen_resources.language.numbers import counted_as_in, numbers_missing


@pytest.mark.parametrize(
    ("language", "text", "source", "missing"),
    [
        ("bn", "৫১টি, ৫২টি", "51টি", ["৫২"]),
        ("bn", "১,০০,০০০ আর ১০,০০,০০০", "100000", ["১০,০০,০০০"]),
        ("bn", "৭ দিন, ৮ জন, ৬ জন", "সাতটি দিন, আট ভাইবোন", ["৬"]),
        ("bn", "(১, ২), (৯৯, ১০০), ৩", "(1,2), (99,100)", ["৩"]),
        ("es", "2 o 5", "mide 2,5 m", ["2", "5"]),
        ("es", "14 metros", "el valor (3,14)", ["14"]),
        ("en", "500", "the herd (1,500)", ["500"]),
        ("en", "−39 °C", "It freezes at minus 39 °C.", []),
        ("en", "14, 23, 4, 20, 3", "Fourteen four-sided cells have twenty-three pairs.", ["20", "3"]),
        ("es", "16, 32, 30, 2", "Son dieciséis bits, o treinta y\ndos.", ["30", "2"]),
        ("en", "−3", "Ten minus 3 is seven.", ["−3"]),
    ],
)
def test_a_number_is_found_however_the_language_writes_it(language, text, source, missing):
    assert numbers_missing(text, source, language) == missing


@pytest.mark.parametrize(
    ("language", "source", "text", "missing"),
    [
        ("zh", "汞的熔点是-39摄氏度。", "-39摄氏度", []),
        ("zh", "熔点是39摄氏度。", "熔点是-39摄氏度", ["-39"]),
        ("zh", "需要15至25小时。", "15小时-25小时", []),
        ("zh", "-39摄氏度或-40度", "气温降至-39摄氏度，最低气温-40度", []),
        ("zh", "15至25摄氏度", "15摄氏度-25摄氏度", []),
        ("zh", "铀-235是核燃料", "燃料是铀-235", []),
        ("ja", "約１３．５％", "13.5%", []),
        ("ar", "نحو ٣٫٥ و ٣٬٠٠٠", "3.5, 3000", []),
        ("de", "Das Herz hat vier Kammern.", "4 Kammern, nicht 40", ["40"]),
    ],
)
def test_numbers_are_read_in_other_scripts(language, source, text, missing):
    assert numbers_missing(text, source, language) == missing


@pytest.mark.parametrize(
    ("language", "answer", "source"),
    [
        ("en", "20 cells", "It has a hundred and twenty cells."),
        ("en", "3 cells", "It has twenty-three cells."),
        ("en", "39 degrees", "It freezes at minus thirty-nine degrees."),
        ("en", "a hundred and twenty cells", "It has 20 cells."),
        ("es", "2 bits", "Ocupa treinta y dos bits."),
    ],
)
def test_the_end_of_a_number_is_no_count_of_its_own(language, answer, source):
    assert counted_as_in(answer, "", source, language) == answer
