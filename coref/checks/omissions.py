"""Actors that have not been tagged."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from coref.annotation import Kind, Mention
from coref.annotation.entity_types import LOCATION, PERSON
from coref.checks.base import Finding, Page
from coref.editing.commands import NOT_A_MENTION
from coref.languages import Series
from coref.languages.occurrences import Occurrences

# These stand for things, or for nothing, far more often than for actors.
_RARELY_ACTORS = (Series.NEAR, Series.RELATIVE, Series.GROUP)


def untagged_pronouns(page: Page) -> Iterator[Finding]:
    language = page.language
    idle = language.conjunctions | language.subordinators | language.vocabulary.idle_pronouns
    for token, word in enumerate(page.words):
        series = language.pronouns.get(word)
        if series is None or series in _RARELY_ACTORS or word in idle:
            continue
        run, following = range(token, token + 1), page.word(token + 1, token)
        if word in language.demonstratives and following not in language.postpositions:
            noun = language.type_of_noun(following) or following in language.vocabulary.things
            determines = noun or word in language.bound_demonstratives
            if determines or page.over[token]:
                continue
        if all(page.kind[m.id] is not Kind.PRONOUN for m in page.over[token]):
            name = LOCATION if series in (Series.HERE, Series.THERE) else PERSON
            yield _untagged(page, run, "The pronoun {} is not tagged.", name)


def untagged_nouns(page: Page) -> Iterator[Finding]:
    # Someone who has refused a phrase has refused the noun that it ends in.
    refused = {d.spans[-1].end for d in page.annotation.dismissals if d.check == NOT_A_MENTION}
    for token, word in enumerate(page.words):
        name = None if page.over[token] else page.language.type_of_noun(word)
        if name and page.text.tokens[token].end not in refused:
            yield _untagged(page, range(token, token + 1), "{} often stands for an actor.", name)


def _untagged(page: Page, run: range, message: str, name: str) -> Finding:
    span = page.span(run)
    remedy = f"Tag as {name.lower()}"
    return Finding((span,), message.format(page.quoted(span)), remedy, page.tagging(run, name))


def untagged_names(page: Page) -> Iterator[Finding]:
    occurrences = Occurrences(page.text, page.language)
    tagged: dict[tuple[str, ...], list[Mention]] = defaultdict(list)
    for mention, _ in page.runs():
        if page.is_name(mention):
            tagged[occurrences.keys_of(mention.spans[0])].append(mention)
    reported: set[int] = set()
    for keys in sorted(tagged, key=len, reverse=True):
        for run in occurrences.of(keys):
            if page.mention_on(run) or not reported.isdisjoint(run):
                continue
            span = page.span(run)
            before = bisect(tagged[keys], span, key=lambda mention: mention.spans[0])
            nearest_first = chain(reversed(tagged[keys][:before]), tagged[keys][before:])
            same = (m for m in nearest_first if occurrences.same_words(page.tokens[m.id], run))
            known = next(same, None)
            if known and not any(_accounts_for(page, outer, known) for outer in page.over[run[0]]):
                reported.update(run)
                canonical = page.annotation.mention[page.annotation.entity[known.entity].canonical]
                yield Finding(
                    (span,),
                    f"{page.quoted(span)} is tagged as a name elsewhere, but not here.",
                    f"Add to {page.quoted(*canonical.spans)}",
                    page.tagging(run, entity=known.entity),
                )


def _accounts_for(page: Page, outer: Mention, name: Mention) -> bool:
    """राम in the name राम सिंह is no mention of its own; जयपुर in जयपुर पुलिस is."""
    same_type = page.annotation.type_of(outer) == page.annotation.type_of(name)
    genitive = not page.language.genitives.isdisjoint(
        page.words[t] for t in page.tokens.get(outer.id, ())
    )
    return outer.entity == name.entity or (same_type and page.is_name(outer) and not genitive)
