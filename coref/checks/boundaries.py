"""Mentions that start or end in the wrong place."""

from collections.abc import Iterator

from coref.annotation.entity_types import PERSON
from coref.checks.base import DocumentIndex, Finding
from coref.checks.titles import free_of_others, is_name_of_person, names_of_people, with_titles
from coref.editing.commands import Batch, Link, RemoveMention, Step
from coref.text import Span
from coref.translation import gettext

_PAIRS = {"(": ")", ")": "(", "“": "”", "”": "“"}


def split_titles(index: DocumentIndex) -> Iterator[Finding]:
    for name, run in names_of_people(index):
        whole = with_titles(index, run).run
        if whole == run or whole.start > run.start or len(index.over[run.start]) > 1:
            continue
        ending = (m for token in whole if token not in run for m in index.ending_at(token))
        titles = [m for m in ending if index.tokens[m.id].start in whole]
        titles = [m for m in titles if index.annotation.type_of(m) in (PERSON, None)]
        others = [title for title in titles if title.entity != name.entity]
        if any(len(index.annotation.chains[title.entity]) > 1 for title in others):
            continue  # the annotator has said that these are two people
        kept, span = index.annotation.type_of(name), index.span(whole)
        steps: tuple[Step, ...] = (
            *(Link(mention=title.id, antecedent=name.id, type=kept) for title in others),
            index.set_spans(name, span),
            *(RemoveMention(mention=title.id) for title in titles),
        )
        yield Finding(
            name.spans,
            gettext(
                "A title belongs in one mention with its name, %(words)s.",
                words=index.quoted(*name.spans),
            ),
            gettext("Make it %(words)s", words=index.quoted(span)),
            Batch(commands=steps),
        )


def joined_titles(index: DocumentIndex) -> Iterator[Finding]:
    for mention, run in names_of_people(index):
        name, title = with_titles(index, run)
        name = free_of_others(index, name, run)
        if (
            title
            and name.start > run.start
            and not (index.mention_on(title) or index.mention_on(name))
        ):
            steps = (
                index.set_spans(mention, index.span(name)),
                index.add_mention(title, entity=mention.entity),
            )
            yield Finding(
                mention.spans,
                gettext(
                    "The title %(words)s has a modifier of its own, so it is a separate mention.",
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
        if inner and is_name_of_person(index, mention):
            inner = free_of_others(index, with_titles(index, inner).run, run)
        if inner is None or index.mention_on(inner):
            yield Finding(
                mention.spans, message, gettext("Remove it"), RemoveMention(mention=mention.id)
            )
        else:
            (start, end), trimmed = mention.spans[0], index.span(inner)
            span = Span(
                start if inner.start == run.start else trimmed.start,
                end if inner.stop == run.stop else trimmed.end,
            )
            yield Finding(
                mention.spans,
                message,
                gettext("Make it %(words)s", words=index.quoted(span)),
                index.set_spans(mention, span),
            )
