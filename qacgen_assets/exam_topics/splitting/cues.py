"""The wording by which a question, an instruction or a heading is known, in English and Spanish."""

import re

_OPEN_COMMANDS = """account analy[sz]e apply argue assess balance build calculate classify comment compare complete
    compute consider construct contrast convert create criticise critique deduce define demonstrate derive describe
    design determine develop differentiate discuss distinguish draw elaborate enlist enumerate estimate evaluate examine
    expand explain express factori[sz]e fill find formulate give graph illustrate implement indicate integrate interpret
    justify label list match mention name obtain outline plot predict prepare propose prove provide rank rewrite show
    simplify sketch solve specify state suggest summari[sz]e trace translate verify write
    anali[cz][ae]r? calcul[ae]r? cit[ae]r? clasifi(?:ca|que) coment[ae]r? compar[ae]r? complet[ae]r? defin[ae] definir
    demuestr[ae] describ[ae] describir desarroll[ae] determin[ae]r? dibuj[ae]r? diferenci[ae] disting[au]e? enumer[ae]
    enunci[ae] escrib[ae] expli(?:car?|que) expon(?:ga)? hall[ae]r? indi(?:car?|que) justifi(?:ca|que) mencion[ae]
    nombr[ae] obt[eé]n(?:ga)? razon[ae] realiza realice relacion[ae] represent[ae] resuelv[ae] resum[ae]"""
_OTHER_OPENINGS = r"""answer attempt choose circle identify select tick underline work\sout
    what which who why how where when
    contest[ae] elige elija identifi(?:ca|que) marca marque respond[ae] seleccion[ae] señal[ae]"""
_COUNTING = ("one two three four five six seven eight nine ten", "uno dos tres cuatro cinco seis siete ocho nueve diez")
_COUNTS = {word: count for words in _COUNTING for count, word in enumerate(words.split(), 1)}
_COUNTS |= {"un": 1, "una": 1, "eleven": 11, "twelve": 12, "fifteen": 15, "twenty": 20}
COUNT = rf"(?:\d{{1,2}}|{'|'.join(_COUNTS)})\b"


def _opening(words: str) -> re.Pattern[str]:
    fillers = r"(?:(?:briefly|please|now|hence|then|also|clearly|critically|carefully|brevemente),? )*"
    return re.compile(rf"(?:^|[.!:;,)\]•] |\band ){fillers}(?:{'|'.join(words.split())})\b", re.IGNORECASE)


_COMMAND, _OPENING = _opening(_OPEN_COMMANDS), _opening(f"{_OPEN_COMMANDS} {_OTHER_OPENINGS}")
CHOOSING = re.compile(r"\b(?:which|choose|select|circle|tick|correct|best|cuál|elige|elija|correcta)\b", re.IGNORECASE)
_LEADS_TO_ITEMS = re.compile(r":$|\b(?:following|each|these|below|any|siguientes|cada)\b", re.IGNORECASE)
INSTRUCTION = re.compile(
    r"\b(?:(?:answer|attempt) (?:all|any|only|every|both|\w+ questions?)|questions? (?:are|is|carr\w+|paper|in all)"
    r"|(?:each|every|all|\d+) questions?|(?:this|the) (?:question )?(?:paper|exam\w*|quiz|booklet)|this test"
    r"|answer (?:book\w*|sheet|script|space)|your (?:full )?(?:name|student|roll|candidate|id|index|cent\w+ number)"
    r"|calculators?|invigilator|proctor|(?:mobile|cell) phones?|electronic devices|(?:closed|open)[- ]book|legibl[ey]"
    r"|(?:black|blue) (?:ink|pen|ball)|in pencil|rough work|show (?:all|your) (?:\w+ ){0,2}work\w*|negative marking"
    r"|your answers|(?:full|partial) (?:marks|credit)|time allowed|you (?:have|may|must|will have) "
    r"|do not (?:open|turn|write)"
    r"|internal choice|compulsory|wherever necessary|missing data|section [A-E] (?:has|is|con\w+|com\w+)"
    r"|(?:el|este) examen|(?:la|esta) prueba|calculadora|bolígrafo|(?:su|tu) nombre|(?:cada|las) (?:\w+ )?preguntas?"
    r"|no se permite|dispone[s]? de|ortografía)",
    re.IGNORECASE,
)
INSTRUCTIONS_HEAD = re.compile(
    r"(?:\w+ )?(?:instructions?|directions|rules|information|notes?|N\.? ?B|instrucciones|normas)\b", re.IGNORECASE
)
MULTIPLE_CHOICE = re.compile(
    r"multiple[- ]choice|\bMCQs?\b|objective (?:type|questions)|(?:correct|best) (?:answer|option|alternative)"
    r"|(?:opción|elección) múltiple|tipo test|(?:respuesta|opción) correcta",
    re.IGNORECASE,
)
TRUE_OR_FALSE = re.compile(r"true ?(?:or|/) ?false|verdader[ao]s? o fals", re.IGNORECASE)
ANSWER_KEY = re.compile(
    r"(?:.{0,50}[-–—:] )?(?:(?:model |suggested |sample )?(?:answers|solutions)(?: (?:to|for|and) .{1,40})?"
    r"|(?:answers?|solutions?|scoring) (?:key|guide)\b.{0,40}|key|mark(?:ing)? (?:scheme|guide\w*)\b.{0,40}|memorandum"
    r"|soluci(?:ones|onario)|(?:clave de )?respuestas|criterios .{0,30}corrección.{0,30}):?",
    re.IGNORECASE,
)
# A line that opens in lower case goes on with a sentence, unless a colon or its end follows the cue.
SOLUTION = re.compile(r"(?=[A-Z]|[a-zó ]+:)(?i:solution|solución|model answer|rubric|grading)\s*[:.]")
THE_END = re.compile(
    r"\W*(?=[A-Z]|[a-z ]{1,25}[^\w.?]*$)"
    r"(?i:end of (?:the )?(?:\w+ )?(?:paper|exam\w*|test|quiz|questions|section)|fin del)"
)
CONTINUED = (
    r"(?:cont(?:inued|inues|'?d|\.)|continuación)"
    r"(?=\W*$|\s*[-–—:.…)\]]|\W*\d| (?:on|from|overleaf|over|below|next|en|de)\b)"
)
"""As a notice, and not as in "Continued use of a drug"."""
_ANY = re.compile(
    rf"\b(?:any|answer(?: only)?|attempt|choose|elija|elige|conteste|responda(?: a)?) ({COUNT})(?! (?:from"
    r"|question from) each)(?=([^.?]{0,80}))",
    re.IGNORECASE,
)
_OFFER = re.compile(
    r":|\b(?:answer|attempt|questions?|(?:sub)?parts?|problems?|essays?|topics?|following|below|these|out of|marks"
    r"|conteste|responda|preguntas?|cuestiones|siguientes)\b",
    re.IGNORECASE,
)


def asks(text: str) -> bool:
    return "?" in text or "¿" in text or "Please " in text or bool(_OPENING.search(text))


def commands(text: str) -> bool:
    """Whether it sets a task that is done for each of the items below it, and is no choice among them."""
    return bool(_COMMAND.search(text) and _LEADS_TO_ITEMS.search(text) and not CHOOSING.search(text))


def count_of(word: str) -> int:
    return int(word) if word.isdecimal() else _COUNTS[word.lower()]


def chosen_count(text: str) -> int | None:
    """The five of "Answer any five"."""
    return next((count_of(found[1]) for found in _ANY.finditer(text) if _is_an_offer(found)), None)


def _is_an_offer(count: re.Match[str]) -> bool:
    """Unlike "Any two counters are drawn"."""
    sentence = count.string[max(count.start() - 80, 0) : count.end()].rpartition(". ")[2] + count[2]
    names_things = re.match(r" (?!(?:of|from|only|de)\b)[a-z]", count[2])
    return not names_things or asks(sentence) or bool(_OFFER.search(sentence))
