"""Mentions that start or end in the wrong place."""

from collections.abc import Iterator

from coref.annotation import Mention
from coref.annotation.entity_types import PERSON
from coref.checks.base import DocumentIndex, Finding
from coref.editing.commands import Batch, Link, RemoveMention, Step
from coref.languages import has_ending
from coref.text import Span
from coref.translation import gettext

_LONGEST_ATTRIBUTE = 2
_PAIRS = {"(": ")", ")": "(", "“": "”", "”": "“"}


def _is_role(index: DocumentIndex, word: str) -> bool:
    """Whether it is a noun for a person, in a form that can stand before that person's name."""
    language = index.language
    closed = index.has_case(word) or language.is_definite(word)
    plural = word not in language.person_nouns and has_ending(word, language.plural_endings)
    return language.type_of_noun(word) == PERSON and not closed and not plural


def _is_title(index: DocumentIndex, word: str) -> bool:
    return word.rstrip(".") in index.language.titles or _is_role(index, word)


def _is_honorific(index: DocumentIndex, word: str) -> bool:
    """A title that is no noun of its own can follow a name, and takes the name's case ending."""
    language = index.language
    titles = language.titles - language.person_nouns
    inflected = index.has_case(word) and language.stem(word) in map(language.stem, titles)
    return word in titles or inflected


def _names_of_people(index: DocumentIndex) -> Iterator[tuple[Mention, range]]:
    for mention, run in index.runs():
        if index.is_name(mention) and index.annotation.type_of(mention) in (PERSON, None):
            yield mention, run


def _has_own_modifier(index: DocumentIndex, start: int, title: int) -> bool:
    """Whether a genitive comes before the title, with at most adjectives in between."""
    for token in range(title, min(start, title - _LONGEST_ATTRIBUTE) - 1, -1):
        if token >= 0 and index.follows_genitive(token):
            return True
        word = index.word(token - 1, title)
        if (
            not word[:1].isalnum()
            or word in index.language.postpositions | index.language.conjunctions
        ):
            break
    return False


def split_titles(index: DocumentIndex) -> Iterator[Finding]:
    for name, run in _names_of_people(index):
        if len(index.over[run.start]) == 1:
            yield from _title_before(index, name, run)
            yield from _title_after(index, name, run)


def _title_before(index: DocumentIndex, name: Mention, run: range) -> Iterator[Finding]:
    before = run.start - 1
    if _is_title(index, index.word(before, run.start)):
        title = next((m for m in index.over[before] if m.id in index.tokens), None)
        start = index.tokens[title.id].start if title else before
        another_name = title and index.is_name(title) and len(index.tokens[title.id]) > 1
        if not another_name and not _has_own_modifier(index, start, before):
            yield from _joining(index, name, title, range(start, run.stop))


def _title_after(index: DocumentIndex, name: Mention, run: range) -> Iterator[Finding]:
    last, after = run[-1], run.stop
    is_initial = index.word(after + 1, last) == "."
    closed = index.has_case(index.words[last])
    if _is_honorific(index, index.word(after, last)) and not is_initial and not closed:
        title = index.mention_on(range(after, after + 1))
        if title or not index.over[after]:
            yield from _joining(index, name, title, range(run.start, after + 1))


def _joining(
    index: DocumentIndex, name: Mention, title: Mention | None, run: range
) -> Iterator[Finding]:
    whole = index.span(run)
    steps: list[Step] = [index.set_spans(name, whole)]
    if title:
        if title.entity != name.entity:
            if len(index.annotation.chains[title.entity]) > 1:
                return  # the annotator has said that these are two people
            kept = index.annotation.type_of(name)
            steps.insert(0, Link(mention=title.id, antecedent=name.id, type=kept))
        steps.append(RemoveMention(mention=title.id))
    message = gettext(
        "A title belongs in one mention with its name, %(words)s.", words=index.quoted(*name.spans)
    )
    yield Finding(
        name.spans,
        message,
        gettext("Make it %(words)s", words=index.quoted(whole)),
        Batch(commands=tuple(steps)),
    )


def joined_titles(index: DocumentIndex) -> Iterator[Finding]:
    for mention, run in _names_of_people(index):
        roles = [t for t in run[:-1] if _is_role(index, index.words[t])]
        if not roles or not _has_own_modifier(index, run.start, roles[-1]):
            continue
        start = max(
            (t for t in range(run.start, roles[-1] + 1) if index.follows_genitive(t)),
            default=run.start,
        )
        title, name = range(start, roles[-1] + 1), range(roles[-1] + 1, run.stop)
        if not index.mention_on(title) and not index.mention_on(name):
            steps = (
                index.set_spans(mention, index.span(name)),
                index.add_mention(title, entity=mention.entity),
            )
            yield Finding(
                mention.spans,
                gettext(
                    "The title %(words)s has a modifier of its own.",
                    words=index.quoted(index.span(title)),
                ),
                gettext("Tag the title and the name apart"),
                Batch(commands=steps),
            )


def ragged_edges(index: DocumentIndex) -> Iterator[Finding]:
    def belongs(token: int, run: range) -> bool:
        word = index.words[token]
        paired = _PAIRS.get(word) in index.words[run.start : run.stop]
        return paired or (word[0].isalnum() and word not in index.language.case_markers)

    for mention, run in index.runs():
        kept = [token for token in run if belongs(token, run)]
        if kept and (kept[0], kept[-1]) == (run[0], run[-1]):
            continue
        message = gettext(
            "%(words)s has a postposition or punctuation at its edge.",
            words=index.quoted(*mention.spans),
        )
        inner = range(kept[0], kept[-1] + 1) if kept else None
        if inner is None or index.mention_on(inner):
            yield Finding(
                mention.spans, message, gettext("Remove it"), RemoveMention(mention=mention.id)
            )
        else:
            (start, end), trimmed = mention.spans[0], index.span(inner)
            span = Span(max(start, trimmed.start), min(end, trimmed.end))
            yield Finding(
                mention.spans,
                message,
                gettext("Make it %(words)s", words=index.quoted(span)),
                index.set_spans(mention, span),
            )
