"""Labels a question by what was written, whatever its slot asked for."""

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_resources.lake.rows.items import CognitiveLevel, Difficulty, JudgedItem, QuestionType

_BY_WORDING: tuple[QuestionType, ...] = ("factoid", "application", "reasoning", "comparison", "analysis", "definition")

# The levels that a question of each type can be at; the first is the usual one.
LEVELS_OF_TYPE: dict[QuestionType, tuple[CognitiveLevel, ...]] = {
    "factoid": ("remember",),
    "definition": ("remember", "understand"),
    "comparison": ("understand", "analyze", "evaluate"),
    "application": ("apply", "evaluate", "create"),
    "reasoning": ("understand", "analyze", "evaluate"),
    "calculation": ("apply",),
    "analysis": ("analyze", "understand", "evaluate"),
    "multi_hop": ("analyze", "understand", "apply", "evaluate"),
    "unanswerable": ("remember", "understand", "apply", "analyze"),
}


def type_by_wording(question: str, language: str) -> QuestionType:
    words = phrasing(language)
    return next((name for name in _BY_WORDING if words.find(f"asks_{name}", question)), "factoid")


def types_of(item: JudgedItem) -> set[QuestionType]:
    """A comparison that takes two passages is labelled multi-hop, and is still a comparison."""
    compares = item.question_type == "multi_hop" and type_by_wording(item.question, item.language) == "comparison"
    return {item.question_type, "comparison"} if compares else {item.question_type}


def fitting_level(question_type: QuestionType, level: CognitiveLevel) -> CognitiveLevel:
    levels = LEVELS_OF_TYPE[question_type]
    return level if level in levels else levels[0]


def expected_difficulty(question_type: QuestionType, level: CognitiveLevel, quotes: int) -> Difficulty:
    """By what the question demands: recalling one place, working with one, or judging or joining several."""
    if level in ("evaluate", "create") or question_type in ("multi_hop", "unanswerable") or quotes > 1:
        return "advanced"
    return "beginner" if level == "remember" else "intermediate"
