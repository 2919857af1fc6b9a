"""Gives what `static/js/pictures/` draws. The templates make a table of the same data."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _

from annotator.exploring.access import Chapter, Scope
from annotator.exploring.actors import character_in
from annotator.exploring.stories import Story
from coref.exploring import networks, timelines
from coref.exploring.networks import Node, Relation
from coref.messages.terms import type_title

_MOST_ACTORS = 30
_MOST_EDGES = 80
_PARTS_OF_A_DOCUMENT = 40
# For the types that have not been given a colour, in their order.
_COLOURS = ("blue", "green", "orange", "violet", "teal", "pink", "yellow", "red")


class Cell(NamedTuple):
    """The mentions in one part of a strip, the part in words, and where the first one is."""

    part: int
    mentions: int
    where: str
    url: str


class Links:
    """Gives the addresses that lead from a picture to the text."""

    def __init__(self, scope: Scope) -> None:
        self._scope, self._documents = scope, dict[int, str]()
        self._passages = reverse("passages", args=[scope.project.pk])

    def actor(self, key: str) -> str:
        narrowing = self._scope.narrowing
        if character := character_in(key):
            return reverse("character", args=[character], query=narrowing)
        return reverse("search", args=[self._scope.project.pk], query={"actor": key} | narrowing)

    def passages(self, one: str, other: str, relation: Relation) -> str:
        query = {"one": one, "other": other, "relation": relation, **self._scope.narrowing}
        return f"{self._passages}?{urlencode(query)}"

    def sentence(self, document: int, sentence: int) -> str:
        if document not in self._documents:
            self._documents[document] = reverse("document", args=[document])
        return f"{self._documents[document]}#s{sentence + 1}"


def network(story: Story, relation: Relation) -> dict[str, Any]:
    graph, links = story.network(relation), Links(story.scope)
    edges = networks.core(graph, _MOST_ACTORS, _MOST_EDGES)
    drawn = {key for edge in edges for key in (edge.source, edge.target)}
    nodes = {key: _actor(story.scope, n, links) for key, n in story.nodes.items() if key in drawn}
    rows = [(edge, links.passages(edge.source, edge.target, relation)) for edge in edges]
    return {
        "data": {
            "directed": graph.is_directed(),
            "nodes": list(nodes.values()),
            "edges": [edge._asdict() | {"url": url} for edge, url in rows],
        },
        "rows": [(nodes[edge.source], nodes[edge.target], edge.weight, url) for edge, url in rows],
        "pairs": graph.number_of_edges(),
    }


def timeline(story: Story) -> dict[str, Any]:
    links, chapters = Links(story.scope), story.chapters
    places = [_describe(part, chapters, titled=len(chapters) > 1) for part in story.parts]
    rows = [
        _actor(story.scope, node, links)
        | {"parts": len(places), "cells": _cells(story.presence(key), places, chapters, links)}
        for key, node in list(story.nodes.items())[:_MOST_ACTORS]
    ]
    if len(chapters) > 1:
        firsts = [(at, p.first) for at, p in enumerate(story.parts) if p.first.sentence == 0]
        ticks = [(at, chapters[first.document].title) for at, first in firsts]
    else:
        ticks = [(at, str(p.first.sentence + 1)) for at, p in enumerate(story.parts)]
    return {"rows": rows, "ticks": ticks, "ruled": len(chapters) > 1}


def appearances(
    scope: Scope, node: Node, found: Sequence[tuple[Chapter, list[int]]]
) -> dict[str, Any]:
    """Has a strip for each document, from its start to its end."""
    links, rows = Links(scope), []
    for chapter, sentences in found:
        parts = timelines.parts_of([chapter.sentences], _PARTS_OF_A_DOCUMENT)
        present = timelines.presence(((0, sentence) for sentence in sentences), parts)
        places = [
            _describe(part, [chapter], titled=False) if here else ""
            for part, here in zip(parts, present, strict=True)
        ]
        rows.append(
            {
                "label": chapter.title,
                "type": "",
                "colour": _colour(scope, node.type),
                "mentions": len(sentences),
                "url": links.sentence(chapter.pk, sentences[0]),
                "parts": len(parts),
                "cells": _cells(present, places, [chapter], links),
            }
        )
    return {"rows": rows, "ticks": [], "ruled": False}


def _actor(scope: Scope, node: Node, links: Links) -> dict[str, Any]:
    shown = {"type": type_title(node.type), "colour": _colour(scope, node.type)}
    return node._asdict() | shown | {"url": links.actor(node.key)}


def _colour(scope: Scope, label: str) -> str:
    types = scope.project.scheme.types
    free = iter([colour for colour in _COLOURS if all(one.colour != colour for one in types)])
    return {one.label: one.colour or next(free, "") for one in types}.get(label, "")


def _cells(
    present: Sequence[timelines.Presence | None],
    places: Sequence[str],
    chapters: Sequence[Chapter],
    links: Links,
) -> list[Cell]:
    return [
        Cell(at, one.mentions, places[at], links.sentence(chapters[document].pk, sentence))
        for at, one in enumerate(present)
        if one
        for document, sentence in [one.first]
    ]


def _describe(part: timelines.Part, chapters: Sequence[Chapter], *, titled: bool) -> str:
    first, last = (chapters[end.document] for end in part)
    if first != last:
        return _("%(first)s to %(last)s") % {"first": first.title, "last": last.title}
    numbers = {"first": part.first.sentence + 1, "last": part.last.sentence + 1}
    one = part.first == part.last
    where = (_("Sentence %(first)s") if one else _("Sentences %(first)s to %(last)s")) % numbers
    return f"{first.title} · {where}" if titled else where
