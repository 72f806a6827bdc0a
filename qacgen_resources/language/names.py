"""What books call their pieces, in the languages of most textbooks. To add a language, add its words here."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

TitleKind = Literal[
    "front", "contents", "back", "body", "references", "objectives",
    "exercise", "maybe_exercise", "summary", "glossary", "notes",
]  # fmt: skip
LabelKind = Literal[
    "part", "chapter", "appendix", "definition", "theorem", "proof", "example", "solution", "exercise", "caption",
]  # fmt: skip

# Whole titles, separated by commas. "…" stands for any further words.
_TITLES: dict[TitleKind, str] = {
    "front": """preface…, foreword…, acknowledgments…, acknowledgements…, dedication, copyright, copyright page, cover,
        title page, half title, front matter, about the author…, about this book, about the book, how to use this book,
        to the student…, to the instructor…, to the reader, to the teacher, contributors, contributor list…, license,
        licence, abstract, prefacio…, prólogo…, agradecimientos, dedicatoria, créditos, presentación, préface…,
        avant-propos, remerciements, vorwort…, danksagung, impressum, apresentação, prefazione…, ringraziamenti,
        voorwoord, предисловие…, przedmowa, önsöz, kata pengantar, মুখবন্ধ, প্রসঙ্গ কথা, কৃতজ্ঞতা…, प्राक्कथन, आमुख,
        前言, 序, 序言, 致谢, まえがき, 謝辞, 머리말, 서문, تقديم""",
    "contents": """contents, table of contents, brief contents, detailed contents, chapter outline, chapter contents,
        in this chapter, list of figures, list of tables, list of illustrations, illustrations, contenido, contenidos,
        índice general, tabla de contenido…, table des matières, sommaire, inhalt, inhaltsverzeichnis, sumário,
        abbildungsverzeichnis, tabellenverzeichnis, índice de figuras, índice de tablas, liste des tableaux,
        sommario, inhoud, inhoudsopgave, содержание, оглавление, spis treści, içindekiler, daftar isi, সূচিপত্র,
        সূচীপত্র, विषय सूची, 目录, 目錄, 目次, 목차, 차례, المحتويات""",
    "back": """index, subject index, name index, general index, index of terms, appendix…, appendices, afterword,
        colophon, answer key…, answers, answers to selected…, answers to odd…, answers to review…,
        answers to exercises, answers to problems, solutions to selected…, solutions to odd…, solutions to exercises,
        solutions to the exercises, solutions to problems, hints and solutions, hints and answers…,
        selected answers, selected solutions, credits, image credits, photo credits, back matter, notation,
        gnu free documentation license, transcriber's note…, transcriber's notes, author contributions,
        funding information, author information, conflicts of interest, potentially conflicting interests, índice,
        índice alfabético, índice analítico, índice remissivo, apéndice…, apéndices, anexo…, anexos, solucionario,
        annexe…, annexes, anhang…, register, sachverzeichnis, stichwortverzeichnis, indice analitico, appendice…,
        bijlage…, предметный указатель, ответы, indeks, dizin, lampiran, পরিশিষ্ট…, নির্ঘণ্ট, উত্তরমালা, परिशिष्ट…,
        索引, 附录, 付録, あとがき, 찾아보기, 부록, ملحق…""",
    "body": """introduction, conclusion, conclusions, epilogue, introducción, conclusión, conclusiones, epílogo,
        einleitung, einführung, fazit, introdução, conclusão, introduzione, conclusione, inleiding, введение,
        заключение, wstęp, giriş, pendahuluan, 绪论, 引言, 序論, 서론""",
    "references": """references, references and…, bibliography, selected bibliography, works cited, literature cited,
        bibliography and…, notes and references,
        further reading…, further readings, for further…, further exploration, suggested reading…, suggested readings,
        recommended reading…, additional reading…, additional resources, further resources, see also, external links,
        referencias, referencias bibliográficas, bibliografía, lecturas recomendadas, lecturas adicionales,
        bibliographie, pour aller plus loin, literatur, literaturverzeichnis…, weiterführende literatur,
        riferimenti bibliografici, literatuur, литература, список литературы, literatura, kaynakça, daftar pustaka,
        তথ্যসূত্র, গ্রন্থসূত্র, গ্রন্থপঞ্জি, संदर्भ, 参考文献, 參考文獻, 참고문헌, المراجع""",
    "objectives": """objectives, learning objectives, chapter objectives, learning outcomes, learning goals,
        student learning outcome…, student learning outcomes, what you will learn, objetivos, objetivos de aprendizaje,
        objectifs, lernziele, obiettivi, leerdoelen, tujuan pembelajaran, শিখনফল, 学习目标, 学習目標, 학습 목표""",
    "exercise": """exercises…, …exercises, additional exercises…, …review questions,
        …discussion questions, …study questions,
        …thinking questions, …conceptual questions, …choice questions, questions for…, questions and problems,
        practice problems, sample problems…, review problems, additional problems, challenge problems, problem set…,
        problems and solutions, multiple choice, free response, short answer, true or false, fill in the blank…,
        …homework, quiz, self test, self check…, check your understanding, test yourself, practice test…, try it,
        research topics, ejercicios…, problemas propuestos, preguntas de repaso, autoevaluación, exercices…, übungen,
        übungsaufgaben, aufgaben, exercícios…, esercizi…, oefeningen, opgaven, упражнения, контрольные вопросы,
        ćwiczenia, zadania, alıştırmalar, latihan…, অনুশীলনী…, অনুশীলন, अभ्यास, प्रश्नावली, 习题, 練習, 练习, 思考题,
        演習問題, 練習問題, 연습문제, تمارين""",
    # Also the titles of ordinary sections, such as one on the problems of a theory: the text beneath decides.
    "maybe_exercise": """…problems, …questions, …practice, …exercise, review,
        activities, solutions, assignments, projects, …lab, lab activity, worksheet…,
        problemas, preguntas, actividades, problèmes, fragen, questões, problemi, domande, задачи, вопросы, প্রশ্ন…,
        সমস্যা…, प्रश्न, 問題, 问题""",
    "summary": """summary, summary of…, …summary, chapter review, formula review, key points, key concepts,
        key takeaways, key equations, recap, resumen…, résumé, zusammenfassung, resumo, riepilogo, samenvatting, резюме,
        выводы, podsumowanie, özet, rangkuman, সারাংশ, সারসংক্ষেপ, सारांश, 小结, 本章小结, まとめ, 요약, ملخص""",
    "glossary": """glossary, glossary of…, key terms, vocabulary, glosario, términos clave, glossaire, glossar,
        glossário, glossario, begrippenlijst, глоссарий, słowniczek, sözlük, glosarium, শব্দকোষ, शब्दावली, 术语表,
        用語集""",
    "notes": "footnotes, endnotes, notas al pie, fußnoten, anmerkungen, примечания, পাদটীকা, 注释, 脚注",
}

# Words that stand before a number, or open a paragraph.
_LABELS: dict[LabelKind, str] = {
    "part": """part, unit, book, volume, parte, unidad, libro, partie, livre, teil, unidade, deel, часть, część, kısım,
        bagian, পর্ব, খণ্ড, भाग, इकाई, الجزء, الباب""",
    "chapter": """chapter, lesson, lecture, capítulo, lección, tema, chapitre, leçon, kapitel, capitolo, hoofdstuk,
        глава, розділ, rozdział, kapitola, bölüm, bab, chương, κεφάλαιο, অধ্যায়, अध्याय, الفصل, فصل""",
    "appendix": """appendix, annex, apéndice, anexo, annexe, anhang, appendice, bijlage, приложение, dodatek, lampiran,
        পরিশিষ্ট, परिशिष्ट, 附录, 附錄, 付録, 부록, ملحق""",
    "definition": """definition, definición, definição, definizione, definitie, определение, definicja, tanım, definisi,
        সংজ্ঞা, परिभाषा, 定义, 定義, 정의, تعريف""",
    "theorem": """theorem, lemma, proposition, corollary, axiom, postulate, teorema, lema, proposición, corolario,
        axioma, théorème, lemme, corollaire, satz, korollar, proposição, proposizione, corollario, stelling, теорема,
        лемма, следствие, twierdzenie, teorem, উপপাদ্য, অনুসিদ্ধান্ত, प्रमेय, 定理, 引理, 推论, 補題, 命題, 정리, مبرهنة""",
    "proof": """proof, demostración, démonstration, preuve, beweis, demonstração, dimostrazione, bewijs,
        доказательство, dowód, ispat, bukti, প্রমাণ, उपपत्ति, 证明, 証明, 증명, البرهان""",
    "example": """example, worked example, sample problem, ejemplo, exemple, beispiel, exemplo, esempio, voorbeeld,
        пример, przykład, örnek, contoh, উদাহরণ, उदाहरण, 例, 例题, 例題, 예제, مثال""",
    "solution": """solution, answer, solución, respuesta, lösung, solução, resolução, soluzione, oplossing, решение,
        rozwiązanie, çözüm, penyelesaian, সমাধান, हल, 解, 解答, 풀이, الحل""",
    "exercise": """exercise, problem, question, checkpoint, try it, ejercicio, problema, pregunta, exercice, aufgabe,
        übung, exercício, esercizio, opgave, упражнение, задача, zadanie, alıştırma, soal, অনুশীলনী, সমস্যা, अभ्यास,
        习题, 练习, 問題, تمرين""",
    "caption": """figure, fig, table, listing, figura, tabla, cuadro, tableau, abbildung, abb, tabelle, tabela, tabella,
        figuur, tabel, рис, рисунок, таблица, rysunek, şekil, tablo, gambar, চিত্র, সারণি, चित्र, 图, 図, 表, 그림, شكل""",
}

# Matched before folding, since only its number or colon tells "Lab 2" from "Lab Safety".
_LAB = re.compile(r"lab(?: \d|:)", re.IGNORECASE)

_ACCENT = re.compile("[\u0300-\u036f]")
_PUNCTUATION = re.compile(r"[\s\-–—:：.,;!?*_()\d]+")


def fold(text: str) -> str:
    """The form in which names are compared: without case, accents, digits or punctuation."""
    plain = _ACCENT.sub("", unicodedata.normalize("NFKD", text.replace("’", "'").casefold()))
    return _PUNCTUATION.sub(" ", plain).strip()


def _entries(listed: str) -> list[str]:
    return [" ".join(entry.split()) for entry in listed.split(",")]


def _title_pattern(entry: str) -> str:
    before = r"(?:\S+ ){0,3}" if entry.startswith("…") else ""
    return before + re.escape(fold(entry.strip("…"))) + ("(?: .*)?" if entry.endswith("…") else "")


_WHOLE_TITLES = {fold(entry.strip("…")): kind for kind, listed in _TITLES.items() for entry in _entries(listed)}
_OPEN_TITLES = {
    kind: re.compile("|".join(_title_pattern(entry) for entry in _entries(listed) if "…" in entry))
    for kind, listed in _TITLES.items()
    if "…" in listed
}
_LABEL_KINDS = {fold(entry): kind for kind, listed in _LABELS.items() for entry in _entries(listed)}


def title_kind(title: str) -> TitleKind | None:
    """What a heading with this title stands over, if it is one of the usual names."""
    folded = fold(title)
    if folded in _WHOLE_TITLES:
        return _WHOLE_TITLES[folded]
    return next((kind for kind, pattern in _OPEN_TITLES.items() if pattern.fullmatch(folded)), None)


def has_words_of_its_own(title: str) -> bool:
    """Whether a usual name is only a part of the title, as in "References and Pointers"."""
    return fold(title) not in _WHOLE_TITLES


def may_head_tasks(title: str) -> bool:
    """Whether a title such as "Problems" or "Lab 2: Tides" leaves it to the text beneath to show that it sets tasks."""
    return title_kind(title) == "maybe_exercise" or bool(_LAB.match(title))


@lru_cache(maxsize=4096)
def label_kind(word: str) -> LabelKind | None:
    """What a word such as "Chapter" or "Teorema" labels."""
    return _LABEL_KINDS.get(fold(word))
