"""Outlines a document's gold, whenever that changes."""

from typing import NamedTuple

from annotator.corpus.models import Document
from annotator.curation import gold
from annotator.exploring.models import Actor, Outline, Wording, attribute_line
from annotator.locking import prepared
from annotator.statements import Insertion
from coref.exploring import statistics
from coref.exploring.actors import actors_in
from coref.languages import language_for
from coref.text.search import normalized_query


class _Rows(NamedTuple):
    """`entities` has the entity of each of the `wordings`."""

    outline: Outline
    actors: Insertion
    wordings: Insertion
    entities: list[str]


def follow_gold(document: Document, *, again: bool = False) -> None:
    """Outlines the gold, unless that is done already."""
    golds = document.golds.filter(current=True).values_list("pk")
    outlined = Outline.objects.filter(document=document).values_list("gold")
    if list(golds) == list(outlined) and not again:
        return
    with prepared(lambda: _outline(document), gold.versions_of(document)) as rows:
        for model in (Wording, Actor, Outline):
            model.objects.filter(document=document).delete()
        if rows:
            rows.outline.save()
            rows.actors.run()
            ids = dict(Actor.objects.filter(document=document).values_list("entity", "pk"))
            rows.wordings.run(actor_id=[ids[entity] for entity in rows.entities])


def _outline(document: Document) -> _Rows | None:
    found = gold.current(document)
    if found is None:
        return None
    annotation, revision = found.snapshot.annotation, found.snapshot.revision
    starts = [tokens[0][0] for tokens in revision.sentences]
    language = language_for(document.project.language)
    actors = actors_in(annotation, revision.content, starts, language)
    outline = Outline(
        document_id=document.pk,
        gold=found,
        revision=revision,
        sentences=len(starts),
        starts=starts,
        counts=statistics.count(annotation, actors, len(starts), revision.word_count),
    )
    rows = [
        Actor(
            document_id=document.pk,
            entity=actor.entity,
            name=actor.name,
            type=actor.type or "",
            major=actor.is_major,
            mentions=len(actor.sentences),
            sentences=actor.sentences,
            together=actor.together,
            spoke=actor.spoke,
            speeches={
                other: (len(actor.spoke.get(other, ())), len(actor.heard.get(other, ())))
                for other in actor.spoke | actor.heard
            },
        )
        for actor in actors
    ]
    wordings = [
        Wording(
            document_id=document.pk,
            type=actor.type or "",
            kind=kind,
            uses=len(places),
            normalized=normalized_query(written),
            attributes="".join(attribute_line(*pair) for pair in attributes),
            written=written,
            places=places,
        )
        for actor in actors
        for (kind, written, attributes), places in actor.wordings.items()
    ]
    entities = [actor.entity for actor in actors for _ in actor.wordings]
    return _Rows(outline, Insertion(Actor, rows), Insertion(Wording, wordings), entities)
