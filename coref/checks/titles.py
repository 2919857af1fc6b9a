"""Where a person's name and its titles begin and end, by section 4.2 of the Hindi paper.

A title is part of its name's mention, unless a genitive modifies it: [उप-प्रधानमंत्री सरदार पटेल], but
[भारत] के [उप-प्रधानमंत्री] [सरदार पटेल]. Every check takes the span for a name from here.
"""

from collections.abc import Iterator
from typing import NamedTuple

from coref.annotation import Mention
from coref.annotation.entity_types import PERSON
from coref.checks.base import DocumentIndex
from coref.languages import has_ending

_LONGEST_ATTRIBUTE = 2


class TitledName(NamedTuple):
    """The tokens of a name's mention, and those of any title that is tagged `apart` from it."""

    run: range
    apart: range | None = None


def names_of_people(index: DocumentIndex) -> Iterator[tuple[Mention, range]]:
    for mention, run in index.runs():
        if is_name_of_person(index, mention):
            yield mention, run


def is_name_of_person(index: DocumentIndex, mention: Mention) -> bool:
    return index.is_name(mention) and index.annotation.type_of(mention) in (PERSON, None)


def with_titles(index: DocumentIndex, run: range) -> TitledName:
    """Returns the spans that the guidelines ask for, given a name with or without its titles."""
    roles = [token for token in run[:-1] if _is_role(index, index.words[token])]
    first = name = roles[-1] + 1 if roles else run.start
    role = None
    while _is_title(index, index.word(first - 1, name)):
        if first <= run.start and _ends_another_name(index, first - 1):
            break
        if role is None and _is_role(index, index.words[first - 1]):
            role = first - 1
        first = index.word_start(first - 1)
    stop = run.stop + _has_honorific_after(index, run)
    if role is None:
        return TitledName(range(first, stop))
    start = min([first, run.start, *(index.tokens[m.id].start for m in index.ending_at(role))])
    if (modified := _after_genitive(index, start, first)) is not None:
        return TitledName(range(role + 1, stop), range(max(modified, start), role + 1))
    if _continues_a_list(index, start):  # a genitive before the list may modify this title too
        return TitledName(range(run.start, stop))
    return TitledName(range(start, stop))


def free_of_others(index: DocumentIndex, wanted: range, run: range) -> range:
    """Returns `wanted`, without the tokens beyond `run` if another mention has any of them."""
    if any(index.over[token] for token in wanted if token not in run):
        return range(max(wanted.start, run.start), min(wanted.stop, run.stop))
    return wanted


def _after_genitive(index: DocumentIndex, start: int, title: int) -> int | None:
    """Finds the token after a genitive that has at most adjectives between it and the title."""
    breaks = index.language.postpositions | index.language.conjunctions
    token, untagged = title, 0
    while untagged <= _LONGEST_ATTRIBUTE:
        if index.follows_genitive(token):
            return token
        word = index.word(token - 1, title)
        if not word[:1].isalnum() or word in breaks:
            break
        token = index.word_start(token - 1)
        untagged += token < start
    return None


def _continues_a_list(index: DocumentIndex, start: int) -> bool:
    """Says whether a conjunction joins the title to an earlier one that a genitive modifies."""
    joined = index.word(start - 1, start) in index.language.conjunctions
    if not (joined and _is_role(index, index.word(start - 2, start))):
        return False
    earlier = index.word_start(start - 2)
    return _after_genitive(index, earlier, earlier) is not None


def _ends_another_name(index: DocumentIndex, token: int) -> bool:
    return any(index.is_name(m) and len(index.tokens[m.id]) > 1 for m in index.ending_at(token))


def _has_honorific_after(index: DocumentIndex, run: range) -> bool:
    last, after = run[-1], run.stop
    is_initial = index.word(after + 1, last) == "."
    if is_initial or index.has_case(index.words[last]):
        return False
    return _is_honorific(index, index.word(after, last)) and bool(
        index.mention_on(range(after, after + 1)) or not index.over[after]
    )


def _is_role(index: DocumentIndex, word: str) -> bool:
    """Says whether the word is a noun for a person, in a form that can precede a name."""
    language = index.language
    closed = index.has_case(word) or language.is_definite(word)
    plural = word not in language.person_nouns and has_ending(word, language.plural_endings)
    return language.type_of_noun(word) == PERSON and not closed and not plural


def _is_title(index: DocumentIndex, word: str) -> bool:
    return word.rstrip(".") in index.language.titles or _is_role(index, word)


def _is_honorific(index: DocumentIndex, word: str) -> bool:
    """Says whether the word is a title that can follow a name, with the name's case ending."""
    language = index.language
    titles = language.titles - language.person_nouns
    inflected = index.has_case(word) and language.stem(word) in map(language.stem, titles)
    return word in titles or inflected
