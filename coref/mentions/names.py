"""Finds names in scripts that have no capitals.

A word that is in no table is a name if its shape or a neighbour gives it away, anywhere in the
text. A name recogniser's tags, where the parse has them, come first.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from coref.annotation.entity_types import ENTITY_TYPES, LOCATION, ORGANIZATION, PERSON
from coref.languages import Language, has_ending
from coref.mentions.words import Pos, Words
from coref.messages import Message, message

_LONGEST_NAME = 4
_OFTEN = 2
_BEFORE_A_SURNAME = (Pos.UNKNOWN, Pos.TITLE, Pos.ACTOR)
_TAGS = {tag: row.name for row in ENTITY_TYPES for tag in row.ner_tags}


class Name(NamedTuple):
    """A name in the text. `type` is None where only the parser says that it is one."""

    tokens: range
    type: str | None
    reason: Message


def find_names(words: Words) -> list[Name]:
    """Lists the text's names in reading order. No two overlap."""
    recognised = list(_recognised(words))
    taken = {token for name in recognised for token in name.tokens}
    clues: dict[str, Counter[tuple[str, Message]]] = defaultdict(Counter)
    for token, pos in enumerate(words.listed):
        if pos is Pos.UNKNOWN and (clue := _clue(words, token)):
            clues[words.keys[token]][clue] += 1
    for key in _protagonists(words):
        clues[key][PERSON, message("mention.recurs")] += 1
    firsts = {words.keys[token]: token for token in reversed(range(len(words.forms)))}
    found: list[Name] = []
    for token in reversed(range(len(words.forms))):
        if token not in taken and (name := _ending_at(words, token, clues, firsts, taken)):
            found.append(name)
            taken.update(name.tokens)
    return sorted(recognised + found, key=lambda name: name.tokens.start)


def _recognised(words: Words) -> Iterator[Name]:
    start = 0
    for token, word in enumerate(words.parse.words if words.parse else ()):
        place, _, tag = word.name.partition("-")
        if place not in ("I", "E"):
            start = token
        if place in ("E", "S") and tag in _TAGS:
            yield Name(range(start, token + 1), _TAGS[tag], message("mention.recognised"))


@lru_cache
def _listed(language: Language) -> dict[str, str]:
    """Returns the types of the names in the language's tables, by their keys."""
    types = dict.fromkeys(language.vocabulary.places, LOCATION)
    for entry in language.classes:
        named = min(filter(None, map(language.type_of_noun, entry.nouns)), default=PERSON)
        types |= dict.fromkeys(entry.names, named)
    return {language.name_stem(name): named for name, named in types.items()}


@lru_cache
def _surnames(language: Language) -> frozenset[str]:
    return frozenset(language.name_stem(name) for name in language.vocabulary.surnames)


def _proper(words: Words, token: int) -> bool:
    return words.parse is not None and words.parse.words[token].upos == "PROPN"


def _clue(words: Words, token: int) -> tuple[str, Message] | None:
    """Returns the type of name that the word is, and why."""
    language, vocabulary = words.language, words.language.vocabulary
    form, key = words.forms[token], words.keys[token]
    before, after = words.form_at(token, -1).rstrip("."), words.form_at(token, 1)
    if named := _listed(language).get(key):
        return named, message("mention.known_name")
    # Alone, a surname may be a common word: বিশ্বাস is also "trust".
    if key in _surnames(language) and words.pos_at(token, -1) in _BEFORE_A_SURNAME:
        return PERSON, message("mention.surname")
    if has_ending(form, language.plural_endings):
        return None
    shapes = [shape for shape in language.peeled(form) if len(shape) > 4]
    if any(has_ending(shape, vocabulary.place_endings) for shape in shapes):
        return LOCATION, message("mention.place_ending")
    if any(has_ending(shape, vocabulary.person_endings) for shape in shapes):
        return PERSON, message("mention.person_ending")
    if words.pos[token] is not Pos.UNKNOWN:
        return None
    if after in vocabulary.naming_words:
        return language.type_of_noun(words.form_at(token, 2)) or PERSON, message("mention.named")
    if after in language.ergatives:
        acronym = form.startswith(tuple(language.letter_names)) and len(form) > 4
        return ORGANIZATION if acronym else PERSON, message("mention.acts")
    if words.inflected(token) and not has_ending(form, language.dative_endings):
        return None
    if before in language.titles - vocabulary.trailing_titles:
        return PERSON, message("mention.after_title")
    if after in vocabulary.trailing_titles:
        return PERSON, message("mention.before_title")
    if after in language.speech_verbs and words.pos_at(token, -1) in (None, Pos.SYMBOL):
        return PERSON, message("mention.speaks")
    if _proper(words, token) and language.type_of_noun(before) == PERSON:
        return PERSON, message("mention.after_title")
    return None


def _protagonists(words: Words) -> list[str]:
    """Finds unknown words that often open a sentence, and that also own or are given things."""
    language = words.language
    opens: Counter[str] = Counter()
    marked = set()
    for token, pos in enumerate(words.pos):
        if pos is Pos.UNKNOWN:
            form, after = words.forms[token], words.form_at(token, 1)
            if (
                has_ending(form, language.dative_endings | language.genitive_endings)
                or after in language.datives
            ):
                marked.add(words.keys[token])
            elif words.bare(token) and after not in language.postpositions:
                opens[words.keys[token]] += words.pos_at(token, -1) in (
                    None,
                    Pos.SYMBOL,
                )
    return [key for key, times in opens.items() if times >= _OFTEN and key in marked]


def _ending_at(
    words: Words,
    token: int,
    clues: dict[str, Counter[tuple[str, Message]]],
    firsts: dict[str, int],
    taken: set[int],
) -> Name | None:
    if words.listed[token] is not Pos.UNKNOWN:
        return None
    named: str | None
    if found := clues.get(words.keys[token]):
        [((named, reason), _)] = found.most_common(1)
    elif words.parse and words.parse.words[token].name == "_" and _proper(words, token):
        named, reason = None, message("mention.proper_noun")
    else:
        return None
    start, key = token, words.keys[token]
    # A person's full name is given at first, or before a surname.
    full = named == PERSON and (firsts[key] == token or key in _surnames(words.language))
    while token - start + 1 < _LONGEST_NAME and start - 1 not in taken:
        if words.pos_at(start, -1) is not Pos.UNKNOWN or not words.bare(start - 1):
            break
        other = {clue for clue, _ in clues.get(words.keys[start - 1], ())}
        guessed = full and (start == token or words.language.separate_case_markers)
        if other - {named or PERSON} or not (other or guessed or _proper(words, start - 1)):
            break
        start -= 1
    return Name(range(start, token + 1), named, reason)
