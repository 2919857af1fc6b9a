"""What the CRF sees of a word: the Bengali paper's eleven groups (section 2.2.1), and two more.

Saved models know a feature by its string, so a string must keep its meaning.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import log2

from coref.languages import has_ending
from coref.mentions.rules import by_rules
from coref.mentions.tags import TaggedText
from coref.mentions.words import NOUNS, Pos

Group = Callable[[TaggedText, int], Iterator[str]]
Features = list[list[str]]  # for each token

_WITH_WORDS = ("w", "prefix=", "suffix=", "stem=", "pos0w1=")


def context_words(tagged: TaggedText, token: int) -> Iterator[str]:
    for offset in range(-2, 3):
        yield f"w{offset}={tagged.form_at(token, offset)}"
    yield f"w01={tagged.forms[token]} {tagged.form_at(token, 1)}"


def affixes(tagged: TaggedText, token: int) -> Iterator[str]:
    form = tagged.forms[token]
    for length in range(1, min(5, len(form))):
        yield f"prefix={form[:length]}"
        yield f"suffix={form[-length:]}"


def part_of_speech(tagged: TaggedText, token: int) -> Iterator[str]:
    around = [tagged.pos_at(token, offset) for offset in range(-2, 3)]
    for offset, pos in enumerate(around, start=-2):
        yield f"pos{offset}={pos}"
    yield f"pos-10={around[1]} {around[2]}"
    yield f"pos01={around[2]} {around[3]}"
    yield f"pos0w1={around[2]} {tagged.form_at(token, 1)}"


def chunk(tagged: TaggedText, token: int) -> Iterator[str]:
    yield f"chunk={tagged.chunk_places[token]}"


def suffix_list(tagged: TaggedText, token: int) -> Iterator[str]:
    language = tagged.language
    for name, endings in (
        ("person", language.vocabulary.person_endings),
        ("place", language.vocabulary.place_endings),
        ("genitive", language.genitive_endings),
        ("dative", language.dative_endings),
    ):
        if has_ending(tagged.forms[token], endings):
            yield f"ending={name}"


def pronoun_after_noun_phrase(tagged: TaggedText, token: int) -> Iterator[str]:
    if tagged.pos[token] is Pos.PRONOUN and tagged.pos_at(token, -1) in NOUNS:
        yield "after noun phrase"


def named_entity(tagged: TaggedText, token: int) -> Iterator[str]:
    for offset in (-1, 0, 1):
        if tagged.pos_at(token, offset) is Pos.NAME:
            yield f"name{offset}={tagged.name_places[token + offset]}"


def pronoun_list(tagged: TaggedText, token: int) -> Iterator[str]:
    form, language = tagged.forms[token], tagged.language
    if form in language.vocabulary.idle_pronouns:
        yield "idle pronoun"
    elif form in language.pronouns:
        yield f"series={language.pronouns[form].name}"


def first_word(tagged: TaggedText, token: int) -> Iterator[str]:
    if not tagged.form_at(token, -1):
        yield f"first={tagged.pos[token]}"


def morphology(tagged: TaggedText, token: int) -> Iterator[str]:
    yield f"stem={tagged.stems[token]}"
    if has_ending(tagged.forms[token], tagged.language.plural_endings):
        yield "plural"


def fine_grained_noun(tagged: TaggedText, token: int) -> Iterator[str]:
    language, form = tagged.language, tagged.forms[token]
    if tagged.pos[token] in NOUNS:
        if language.is_definite(form):
            yield "definite"
        if tagged.pos_at(token, -1) is Pos.DEMONSTRATIVE:
            yield "demonstrative"
    for offset in (-1, 0, 1):
        if named := language.type_of_noun(tagged.form_at(token, offset)):
            yield f"noun{offset}={named}"


def recurrence(tagged: TaggedText, token: int) -> Iterator[str]:
    """Yields features of how the word recurs and what roles it has. The paper has none."""
    pos, stem = tagged.pos[token], tagged.stems[token]
    if pos in NOUNS or pos is Pos.ADJECTIVE:
        places = tagged.places[stem]
        times = min(int(1.5 * log2(len(places))), 6)
        yield f"times={times}"
        yield f"times={times} {pos}"
        yield f"first use={places[0] == token} {len(places) > 1}"
        if len(places) > 1:
            yield f"enters={min(places[0].bit_length(), 6)}"
            yield f"rank={min(tagged.ranks.get(stem, 99).bit_length(), 4)}"
            yield from (f"elsewhere={use}" for use in tagged.uses[stem])
            for offset in (-1, 1):
                yield f"pair{offset}={tagged.recurs_beside(token, offset)}"


def guidelines(tagged: TaggedText, token: int) -> Iterator[str]:
    """Yields what the untrained detector says of the word. The paper has no such features."""
    place = _ruled(tagged)[token]
    yield f"rule={place}"
    yield f"rule={place[0]} {tagged.pos[token]} {min(len(tagged.places[tagged.stems[token]]), 3)}"


@lru_cache(maxsize=1)
def _ruled(tagged: TaggedText) -> list[str]:
    found = sorted(
        by_rules(tagged), key=lambda suggested: suggested.span.end - suggested.span.start
    )
    return tagged.marked((tagged.text.tokens_in(p.span), p.type or "") for p in found)


GROUPS: tuple[Group, ...] = (
    context_words,
    affixes,
    part_of_speech,
    chunk,
    suffix_list,
    pronoun_after_noun_phrase,
    named_entity,
    pronoun_list,
    first_word,
    morphology,
    fine_grained_noun,
    recurrence,
    guidelines,
)


def is_wordless(feature: str) -> bool:
    return not feature.startswith(_WITH_WORDS)


def features(tagged: TaggedText) -> Features:
    tokens = range(len(tagged.forms))
    return [[name for group in GROUPS for name in group(tagged, token)] for token in tokens]
