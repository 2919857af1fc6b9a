"""The detector that needs no training. It follows the tagging guidelines."""

from collections.abc import Iterator

from coref.annotation.entity_types import LOCATION, PERSON
from coref.languages import Series
from coref.mentions.tags import TaggedText, span_of
from coref.mentions.words import NOUNS, Pos
from coref.messages import message
from coref.suggestions import SuggestedMention

_LONGEST_ATTRIBUTE = 2
_ATTRIBUTES = (Pos.ADJECTIVE, Pos.ACTOR, Pos.NAME, Pos.UNKNOWN, Pos.THING)


def by_rules(tagged: TaggedText) -> list[SuggestedMention]:
    found: list[SuggestedMention] = list(pronouns(tagged))
    taken: set[int] = set()
    for name in tagged.names:
        last = name.tokens[-1]
        # The parser also takes the first words of a compound, and the names of things, for names.
        if name.type or (
            len(tagged.places[tagged.stems[last]]) > 1 and tagged.pos_at(last, 1) not in NOUNS
        ):
            tokens = (
                with_titles(tagged, name.tokens) if name.type in (PERSON, None) else name.tokens
            )
            taken.update(tokens)
            span = span_of(tagged.text, tokens)
            found.append(
                SuggestedMention(span, name.type or PERSON, None, name.reason, firm=bool(name.type))
            )
    return found + list(_actor_nouns(tagged, taken))


def pronouns(tagged: TaggedText) -> Iterator[SuggestedMention]:
    language = tagged.language
    for token, form in enumerate(tagged.forms):
        idle = form in language.vocabulary.idle_pronouns or tagged.hyphenated(token, 1)
        if tagged.pos[token] is Pos.PRONOUN and not idle:
            series = language.pronouns[form]
            place = series in (Series.HERE, Series.THERE)
            reason = message(f"mention.pronoun.{series.name.lower()}")
            yield SuggestedMention(
                tagged.text.tokens[token], LOCATION if place else PERSON, None, reason, firm=place
            )


def _is_title(tagged: TaggedText, token: int, offset: int) -> bool:
    role = tagged.language.type_of_noun(tagged.form_at(token, offset)) == PERSON
    return tagged.pos_at(token, offset) is Pos.TITLE or (role and tagged.bare(token + offset))


def with_titles(tagged: TaggedText, name: range) -> range:
    """Extends a name over its titles, unless a title has a modifier of its own."""
    start, stop = name.start, name.stop
    while tagged.pos_at(start, -1) is Pos.TITLE:
        start -= 1
    role = start
    while _is_title(tagged, role, -1):
        role -= 1
    if role < start and not tagged.follows_genitive(first := _with_attributes(tagged, role)):
        start = first
    following = tagged.form_at(stop - 1, 1)
    return range(start, stop + (following in tagged.language.titles))


def _with_attributes(tagged: TaggedText, head: int) -> int:
    """Returns the start of the phrase that the noun ends."""
    start = _whole_word(tagged, head)
    for _ in range(_LONGEST_ATTRIBUTE):
        before = start - 1
        if tagged.pos_at(start, -1) not in _ATTRIBUTES or not tagged.bare(before):
            break
        if _stands_alone(tagged, before):
            break
        start = _whole_word(tagged, before)
    return start


def _whole_word(tagged: TaggedText, token: int) -> int:
    while tagged.hyphenated(token, -1):
        token -= 2
    return token


def _stands_alone(tagged: TaggedText, token: int) -> bool:
    """Says whether the word is a name or a kinship term, and so modifies no noun."""
    name = tagged.name_places[token][1:] == PERSON
    return name or tagged.forms[token] in tagged.language.kin_nouns


def _is_address(tagged: TaggedText, token: int) -> bool:
    """Says whether a title stands alone for someone. One as short as जी never does."""
    alone = NOUNS.isdisjoint((tagged.pos_at(token, -1), tagged.pos_at(token, 1)))
    return alone and tagged.pos[token] is Pos.TITLE and len(tagged.forms[token].rstrip(".")) > 3


def _actor_nouns(tagged: TaggedText, taken: set[int]) -> Iterator[SuggestedMention]:
    language = tagged.language
    for token, form in enumerate(tagged.forms):
        if token in taken or tagged.pos[token] not in (Pos.ACTOR, Pos.TITLE):
            continue
        named = PERSON if _is_address(tagged, token) else language.type_of_noun(form)
        closed = tagged.inflected(token) or _stands_alone(tagged, token)
        modifies = tagged.pos_at(token, 1) is Pos.ACTOR and not closed
        if not named or modifies or tagged.hyphenated(token, 1):
            continue
        start, after = _with_attributes(tagged, token), tagged.form_at(token, 1)
        # In "यह अदालत है" the demonstrative is the subject.
        determiners = [Pos.QUANTIFIER] + [Pos.DEMONSTRATIVE] * (after not in language.copulas)
        start -= tagged.pos_at(start, -1) in determiners
        stop = token + 1 + (named == PERSON and after in language.vocabulary.trailing_titles)
        reason = message("mention.actor_noun", words=tagged.text.words[token])
        yield SuggestedMention(span_of(tagged.text, range(start, stop)), named, None, reason)
