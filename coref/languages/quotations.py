"""Tells opening quotation marks from closing ones, and finds the speech tag after a quotation."""

from collections.abc import Collection
from itertools import takewhile

from coref.languages import Language
from coref.languages.tokens import Tokens

_OPENING, _CLOSING = "“‘«‹„`「『", "”’»›」』"
_DOUBLE = '"“”«»„「」『』'
QUOTES = frozenset(f"{_OPENING}{_CLOSING}\"'")
_LEAD_INS = frozenset((",", ":", "-", "--", "---", "–", "—", "―"))
_LONGEST_TAG = 12  # tokens before its verb
_AFTER_VERB = 2  # words, as in बोली चंपिया


def closing_marks(tokens: Tokens, blocks: Collection[int]) -> dict[int, int | None]:
    """Maps each closing mark to its opening one, if that is in the same paragraph.

    People type any mark for any other, so the side that it leans to counts as well as its shape.
    Where the two disagree or say nothing, a mark closes the quotation that is open.
    """
    closing: dict[int, int | None] = {}
    opened: dict[bool, int] = {}
    for at, mark in enumerate(tokens.written):
        if at in blocks:
            opened.clear()
        if mark not in QUOTES:
            continue
        double = mark in _DOUBLE
        if not double and tokens.word(at - 1) == mark and not tokens.gap(at):  # ‘‘ is one mark
            if at - 1 in closing:
                closing[at] = closing[at - 1]
            continue
        after = at + 1 + (not double and tokens.word(at + 1) == mark and not tokens.gap(at + 1))
        left = not tokens.gap(at) and tokens.word(at - 1) not in _LEAD_INS
        right = not tokens.gap(after) and tokens.word(after) not in (",", ";", mark)
        votes = left - right + (mark in _CLOSING) - (mark in _OPENING)
        last = after in blocks or not tokens.word(after)
        if votes > 0 or (votes == 0 and (double in opened or last)):
            closing[at] = opened.pop(double, None)
        else:
            opened[double] = at
    return closing


def is_introduced(tokens: Tokens, opening: int, language: Language) -> bool:
    """Says whether the words before a quotation say who speaks it."""
    before = tokens.word(opening - 1)
    return (
        before in _LEAD_INS
        or before in language.complementizers
        or before in language.orthography.speech_tags
    )


def starts_speech_tag(
    tokens: Tokens, first: int, stop: int, language: Language, *, between: bool
) -> bool:
    """Says whether the tokens from `first` to `stop` tell who spoke the quotation before them.

    A tag that leads into another quotation may be that one's alone, so it counts only if `between`.
    """
    tags = language.orthography.speech_tags
    for at in range(first, min(stop, first + _LONGEST_TAG)):
        word = tokens.word(at)
        if word in tags or f"{word} {tokens.word(at + 1)}" in tags:
            rest = [tokens.word(later) for later in range(at + 1, min(stop, at + _LONGEST_TAG))]
            clause = list(
                takewhile(lambda w: w[:1].isalpha() and w not in language.conjunctions, rest)
            )
            if any(w in language.negations or w in language.complementizers for w in clause[:2]):
                return False
            if at == first or len(clause) <= _AFTER_VERB:
                leads_on = not QUOTES.isdisjoint(rest) or not _LEAD_INS.isdisjoint(rest[:2])
                return at == first or between or not leads_on
        if word in QUOTES or word in language.negations or word in language.subordinators:
            return False
        if at > first and word in _LEAD_INS and tokens.gap(at + 1):
            return False
        if word in language.conjunctions and language.is_verb(tokens.word(at - 1)):
            return False
    return False
