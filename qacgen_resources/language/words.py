"""Words, stems and stop words, in any script."""

import threading
import unicodedata
from functools import cache, lru_cache

import regex
import Stemmer
import stopwordsiso

# Scripts without spaces between words are matched as runs, and cut into pairs of characters.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}\u200c\u200d]--[{_UNSPACED}]]"
_WORD = regex.compile(rf"([{_UNSPACED}]+)|(\d+(?:[.,]\d+)+|{_LETTER}+(?:'{_LETTER}+)*)", regex.V1)
_OTHER_DIGIT = regex.compile(r"[\d--[0-9]]", regex.V1)
_LONGEST_REMEMBERED = 600  # characters
_ELISION = regex.compile(r"^(?:[cdjlmnst]|qu|un|all|dall|dell|nell|sull)'")

ARTICLES = {"en": ("the", "a", "an"), "es": ("el", "la", "los", "las", "un", "una")}
# The published lists for these hold subject words such as "length", "trabajo" and "কাজ" (work).
_FUNCTION_WORDS = {
    "en": """a about above after again against all almost along already also although always am among an and another
        any are aren't around as at be because been before being below between both but by can can't cannot could
        couldn't did didn't do does doesn't doing don't down during each either else even ever every few for from
        further had hadn't has hasn't have haven't having he hence her here hers herself him himself his how however i
        i'm i've if in into is isn't it it's its itself just let's many may me might more most much must my myself
        neither no nor not now of off often on once only onto or other others our ours ourselves out over own per quite
        rather same shall she should shouldn't since so some still such than that that's the their theirs them
        themselves then there there's therefore these they they're this those though through thus to too toward towards
        under until up upon us very via was wasn't we we'll we're we've were weren't what what's when whenever where
        whereas whether which while who whom whose why will with within without won't would wouldn't yet you you'll
        you're your yours yourself""",
    "es": """a al algo algún alguna algunas alguno algunos ante antes aquel aquella aquellas aquellos aquí así aun aún
        aunque cada casi como cómo con contra cual cuál cuales cuáles cualquier cuando cuándo cuanta cuánta cuántas
        cuanto cuánto cuántos cuya cuyas cuyo cuyos de debe deben del desde después donde dónde durante e el él ella
        ellas ello ellos en entonces entre era eran es esa esas ese eso esos esta está estaba estaban estamos están
        estar estas este esto estos fue fueron ha haber había habían hacia han has hasta hay he hemos la las le les lo
        los más me mediante menos mi mientras mis misma mismas mismo mismos mucha muchas mucho muchos muy nada ni ningún
        ninguna no nos nosotros nuestra nuestras nuestro nuestros o otra otras otro otros para pero por porque pues
        puede pueden que qué quien quién quienes quiénes se sea sean según ser será serán sería si sí sido siendo sin
        sino sobre solo sólo somos son su sus tal también tan tanto te tiene tienen toda todas todo todos tras tu tú
        tus u un una unas uno unos usted y ya yo""",
    "bn": """অতএব অথচ অথবা অনুযায়ী অনুসারে অনেক অন্তত অন্য অবশ্য অবশ্যই অর্থাৎ আগে আছে আপনার আপনি আবার আমরা আমাকে
        আমাদের আমার আমি আর আরও ই ইত্যাদি উচিত উপর উপরে এ এই একই একটা একটি একে এখন এখানে এটা এটি এত এতে এদের এবং এবার
        এমন এর এরা ঐ ও ওই ওপর ওপরের ওর ওরা কখন কখনও কত করতে করবে করলে করা করার করি করে করেন করো কাকে কাছে কার কারও
        কারণ কি কিংবা কিছু কিন্তু কী কীভাবে কে কেউ কেন কেননা কোথায় কোন কোনও কোনটি কোনো খুব গেলে চেয়ে ছাড়া ছিল ছিলেন
        জন্য টি তখন তত তবু তবে তা তাঁর তাঁরা তাই তাকে তাতে তাদের তার তারপর তারা তাহলে তিনি তুমি তো তোমাকে তোমার থাকবে
        থাকা থাকে থেকে দিয়ে দ্বারা না নাকি নয় নিজে নিজের নিয়ে নেই পর পরে পর্যন্ত পারি পারে প্রতি প্রতিটি প্রায় ফলে
        বরং বলতে বলা বলে বা বেশ বেশি মতো মধ্যে মাধ্যমে যখন যত যদি যদিও যা যাকে যাতে যাদের যাবে যায় যার যারা যে যেকোনো
        যেখানে যেন যেমন যেহেতু রয়েছে শুধু সঙ্গে সব সাথে সুতরাং সে সেই সেখানে সেটা সেটি হওয়া হচ্ছে হতে হবে হয় হয়ে
        হয়েছে হল হলে হলো হিসাবে হিসেবে""",
}
# Subject words in the published lists of other languages.
_NO_STOP_WORDS = {
    "de": "gott jahr jahre jahren mann mensch menschen mittel ordnung recht rechte tag tage tagen teil uhr weg zeit",
    "fr": "dos effet essai état force mine mot parole personne personnes pièce sujet valeur voie",
    "it": "anni anno città conclusione forza futuro giorni giorno gruppo mondo nome paese tempo uomo vita",
    "pt": """ano anos área caminho corrente custa estado forma grupo hora lugar maioria meio momento nível noite nome
        número obra ponto pontos posição povo relação sistema tempo trabalho valor verdade viagem zero""",
    "ru": """вода война вопрос времени время глаз год голова голос город деньги день дом дорога душа женщина жизнь земля
        книга лицо люди мать машина место минута мир мира москва народ нога ночь отец плечо пол правда процентов путь
        работа ребенок россия рука русский ряд свет сила слово советский сторона страна час часть человек""",
}
# Snowball has no Bangla stemmer; these are the case, number and article endings of nouns, which pile up.
_BANGLA_ENDINGS = r"(?:(?:গুলো|গুলি|টি|টা)র|গুলো|গুলি|দের|টি|টা|কে|তে|ের|(?<=[ািীুূো])(?:র|য\u09bc)|ে)"
_BANGLA_LAST = regex.compile(rf"(?<=.{{2}}){_BANGLA_ENDINGS}$")
_BANGLA_EARLIER = regex.compile(rf"(?<=.{{3}}){_BANGLA_ENDINGS}$")  # a shorter stem would merge with others

_per_thread = threading.local()


@cache
def stop_words(language: str) -> frozenset[str]:
    """Lower-cased words that carry no subject matter. Empty for a language without a list."""
    listed = _FUNCTION_WORDS[language].split() if language in _FUNCTION_WORDS else stopwordsiso.stopwords(language)
    return frozenset(unicodedata.normalize("NFKC", word) for word in listed) - set(
        _NO_STOP_WORDS.get(language, "").split()
    )


def words(text: str) -> list[str]:
    """Lower-cased words and numbers, in order. A book may write 51 where a question writes ৫১, so digits are Latin."""
    plain = unicodedata.normalize("NFKC", text).replace("’", "'").replace("İ", "i").lower()
    if not plain.isascii():
        plain = _OTHER_DIGIT.sub(lambda digit: str(unicodedata.digit(digit[0], 0)), plain)
    found: list[str] = []
    for run, word in _WORD.findall(plain):
        if word:
            found.append(word)
        else:
            found.extend(run[start : start + 2] for start in range(max(len(run) - 1, 1)))
    return found


def is_unspaced(text: str) -> bool:
    """Whether it has letters of a script that sets no spaces between words."""
    return any(run for run, _ in _WORD.findall(text))


def content_words(text: str, language: str) -> list[str]:
    """Lower-cased stems without stop words, in order."""
    return list(_remembered_stems(text, language)) if len(text) <= _LONGEST_REMEMBERED else _stems(text, language)


@lru_cache(maxsize=8192)
def _remembered_stems(text: str, language: str) -> tuple[str, ...]:
    """Rule after rule asks about the same sentence or term."""
    return tuple(_stems(text, language))


def _stems(text: str, language: str) -> list[str]:
    found = words(text)
    if language in ("fr", "it", "ca"):
        found = [_ELISION.sub("", word) for word in found]
    stops = stop_words(language)
    kept = [word for word in found if word not in stops or word.isdigit()]
    if language == "bn":
        return [_BANGLA_EARLIER.sub("", _BANGLA_LAST.sub("", word)) for word in kept]
    stemmer = _stemmer(language)
    return stemmer.stemWords(kept) if stemmer else kept


def _stemmer(language: str) -> "Stemmer.Stemmer | None":
    """A stemmer holds state, so each thread has its own."""
    stemmers = _per_thread.__dict__
    if language not in stemmers:
        try:
            stemmers[language] = Stemmer.Stemmer(language)
        except KeyError:
            stemmers[language] = None
    return stemmers[language]
