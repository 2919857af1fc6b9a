"""Actors that have not been tagged."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from coref.annotation import Kind, Mention
from coref.annotation.entity_types import LOCATION, ORGANIZATION, PERSON
from coref.checks.base import DocumentIndex, Finding
from coref.checks.titles import free_of_others, is_name_of_person, names_of_people, with_titles
from coref.editing.commands import NOT_A_MENTION
from coref.languages import Series
from coref.languages.occurrences import Occurrences
from coref.translation import gettext, gettext_noop

# These stand for things, or for nothing, far more often than for actors.
_RARELY_ACTORS = (Series.NEAR, Series.RELATIVE, Series.GROUP)
_TAG_AS = {
    PERSON: gettext_noop("Tag as person"),
    LOCATION: gettext_noop("Tag as location"),
    ORGANIZATION: gettext_noop("Tag as organization"),
}


def untagged_pronouns(index: DocumentIndex) -> Iterator[Finding]:
    language = index.language
    idle = language.conjunctions | language.subordinators | language.vocabulary.idle_pronouns
    for token, word in enumerate(index.words):
        series = language.pronouns.get(word)
        if series is None or series in _RARELY_ACTORS or word in idle:
            continue
        run, following = range(token, token + 1), index.word(token + 1, token)
        if word in language.demonstratives and following not in language.postpositions:
            noun = language.type_of_noun(following) or following in language.vocabulary.things
            determines = noun or word in language.bound_demonstratives
            if determines or index.over[token]:
                continue
        if all(index.kind[m.id] is not Kind.PRONOUN for m in index.over[token]):
            name = LOCATION if series in (Series.HERE, Series.THERE) else PERSON
            yield _untagged(index, run, gettext("The pronoun %(words)s is not tagged."), name)


def untagged_nouns(index: DocumentIndex) -> Iterator[Finding]:
    # Someone who has refused a phrase has refused the noun that it ends in.
    refused = {d.spans[-1].end for d in index.annotation.dismissals if d.check == NOT_A_MENTION}
    titled = {t for _, run in names_of_people(index) for t in with_titles(index, run).run}
    for token, word in enumerate(index.words):
        name = None if index.over[token] or token in titled else index.language.type_of_noun(word)
        if (
            name
            and index.text.tokens[token].end not in refused
            and not index.follows_hyphen(token + 2)
        ):
            run = range(index.word_start(token), token + 1)
            yield _untagged(index, run, gettext("%(words)s often stands for an actor."), name)


def _untagged(index: DocumentIndex, run: range, message: str, name: str) -> Finding:
    span = index.span(run)
    return Finding(
        (span,),
        message % {"words": index.quoted(span)},
        gettext(_TAG_AS[name]),
        index.add_mention(run, name),
    )


def untagged_names(index: DocumentIndex) -> Iterator[Finding]:
    occurrences = Occurrences(index.text, index.language)
    tagged: dict[tuple[str, ...], list[Mention]] = defaultdict(list)
    for mention, _ in index.runs():
        if index.is_name(mention):
            tagged[occurrences.keys_of(mention.spans[0])].append(mention)
    reported: set[int] = set()
    for keys in sorted(tagged, key=len, reverse=True):
        for run in occurrences.of(keys):
            if index.mention_on(run) or not reported.isdisjoint(run):
                continue
            span = index.span(run)
            before = bisect(tagged[keys], span, key=lambda mention: mention.spans[0])
            nearest_first = chain(reversed(tagged[keys][:before]), tagged[keys][before:])
            same = (m for m in nearest_first if occurrences.same_words(index.tokens[m.id], run))
            known = next(same, None)
            if known and not any(
                _accounts_for(index, outer, known) for outer in index.over[run[0]]
            ):
                whole = run
                if is_name_of_person(index, known):
                    whole = free_of_others(index, with_titles(index, run).run, run)
                if index.mention_on(whole):
                    continue
                reported.update(run, whole)
                canonical = index.annotation.mention[
                    index.annotation.entity[known.entity].canonical
                ]
                yield Finding(
                    (span,),
                    gettext(
                        "%(words)s is tagged as a name elsewhere, but not here.",
                        words=index.quoted(span),
                    ),
                    gettext("Add to %(words)s", words=index.quoted(*canonical.spans)),
                    index.add_mention(whole, entity=known.entity),
                )


def _accounts_for(index: DocumentIndex, outer: Mention, name: Mention) -> bool:
    """Says whether the outer mention already covers the name, as राम सिंह covers राम.

    जयपुर पुलिस does not cover जयपुर, which is another actor.
    """
    same_type = index.annotation.type_of(outer) == index.annotation.type_of(name)
    genitive = not index.language.genitives.isdisjoint(
        index.words[t] for t in index.tokens.get(outer.id, ())
    )
    return outer.entity == name.entity or (same_type and index.is_name(outer) and not genitive)
