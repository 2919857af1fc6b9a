"""Mentions that start or end in the wrong place."""

from collections.abc import Iterator

from coref.annotation import Mention
from coref.annotation.entity_types import PERSON
from coref.checks.base import Finding, Page
from coref.editing.commands import Batch, Link, RemoveMention, Step
from coref.languages import has_ending
from coref.text import Span

_LONGEST_ATTRIBUTE = 2
_PAIRS = {"(": ")", ")": "(", "“": "”", "”": "“"}


def _is_role(page: Page, word: str) -> bool:
    """Whether it is a noun for a person, in a form that can stand before that person's name."""
    language = page.language
    closed = page.has_case(word) or language.is_definite(word)
    plural = word not in language.person_nouns and has_ending(word, language.plural_endings)
    return language.type_of_noun(word) == PERSON and not closed and not plural


def _is_title(page: Page, word: str) -> bool:
    return word.rstrip(".") in page.language.titles or _is_role(page, word)


def _is_honorific(page: Page, word: str) -> bool:
    """A title that is no noun of its own can follow a name, and takes the name's case ending."""
    language = page.language
    titles = language.titles - language.person_nouns
    inflected = page.has_case(word) and language.stem(word) in map(language.stem, titles)
    return word in titles or inflected


def _names_of_people(page: Page) -> Iterator[tuple[Mention, range]]:
    for mention, run in page.runs():
        if page.is_name(mention) and page.annotation.type_of(mention) in (PERSON, None):
            yield mention, run


def _has_own_modifier(page: Page, start: int, title: int) -> bool:
    """Whether a genitive comes before the title, with at most adjectives in between."""
    for token in range(title, min(start, title - _LONGEST_ATTRIBUTE) - 1, -1):
        if token >= 0 and page.follows_genitive(token):
            return True
        word = page.word(token - 1, title)
        if (
            not word[:1].isalnum()
            or word in page.language.postpositions | page.language.conjunctions
        ):
            break
    return False


def split_titles(page: Page) -> Iterator[Finding]:
    for name, run in _names_of_people(page):
        if len(page.over[run.start]) == 1:
            yield from _title_before(page, name, run)
            yield from _title_after(page, name, run)


def _title_before(page: Page, name: Mention, run: range) -> Iterator[Finding]:
    before = run.start - 1
    if _is_title(page, page.word(before, run.start)):
        title = next((m for m in page.over[before] if m.id in page.tokens), None)
        start = page.tokens[title.id].start if title else before
        another_name = title and page.is_name(title) and len(page.tokens[title.id]) > 1
        if not another_name and not _has_own_modifier(page, start, before):
            yield from _joining(page, name, title, range(start, run.stop))


def _title_after(page: Page, name: Mention, run: range) -> Iterator[Finding]:
    last, after = run[-1], run.stop
    is_initial = page.word(after + 1, last) == "."
    closed = page.has_case(page.words[last])
    if _is_honorific(page, page.word(after, last)) and not is_initial and not closed:
        title = page.mention_on(range(after, after + 1))
        if title or not page.over[after]:
            yield from _joining(page, name, title, range(run.start, after + 1))


def _joining(page: Page, name: Mention, title: Mention | None, run: range) -> Iterator[Finding]:
    whole = page.span(run)
    steps: list[Step] = [page.resizing(name, whole)]
    if title:
        if title.entity != name.entity:
            if len(page.annotation.chains[title.entity]) > 1:
                return  # the annotator has said that these are two people
            kept = page.annotation.type_of(name)
            steps.insert(0, Link(mention=title.id, antecedent=name.id, type=kept))
        steps.append(RemoveMention(mention=title.id))
    message = f"A title belongs in one mention with its name, {page.quoted(*name.spans)}."
    yield Finding(
        name.spans, message, f"Make it {page.quoted(whole)}", Batch(commands=tuple(steps))
    )


def joined_titles(page: Page) -> Iterator[Finding]:
    for mention, run in _names_of_people(page):
        roles = [t for t in run[:-1] if _is_role(page, page.words[t])]
        if not roles or not _has_own_modifier(page, run.start, roles[-1]):
            continue
        start = max(
            (t for t in range(run.start, roles[-1] + 1) if page.follows_genitive(t)),
            default=run.start,
        )
        title, name = range(start, roles[-1] + 1), range(roles[-1] + 1, run.stop)
        if not page.mention_on(title) and not page.mention_on(name):
            steps = (
                page.resizing(mention, page.span(name)),
                page.tagging(title, entity=mention.entity),
            )
            yield Finding(
                mention.spans,
                f"The title {page.quoted(page.span(title))} has a modifier of its own.",
                "Tag the title and the name apart",
                Batch(commands=steps),
            )


def ragged_edges(page: Page) -> Iterator[Finding]:
    def belongs(token: int, run: range) -> bool:
        word = page.words[token]
        paired = _PAIRS.get(word) in page.words[run.start : run.stop]
        return paired or (word[0].isalnum() and word not in page.language.case_markers)

    for mention, run in page.runs():
        kept = [token for token in run if belongs(token, run)]
        if kept and (kept[0], kept[-1]) == (run[0], run[-1]):
            continue
        message = f"{page.quoted(*mention.spans)} has a postposition or punctuation at its edge."
        inner = range(kept[0], kept[-1] + 1) if kept else None
        if inner is None or page.mention_on(inner):
            yield Finding(mention.spans, message, "Remove it", RemoveMention(mention=mention.id))
        else:
            (start, end), trimmed = mention.spans[0], page.span(inner)
            span = Span(max(start, trimmed.start), min(end, trimmed.end))
            yield Finding(
                mention.spans, message, f"Make it {page.quoted(span)}", page.resizing(mention, span)
            )
