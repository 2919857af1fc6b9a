"""Outlines a document's gold, whenever that changes."""

from annotator.corpus.models import Document
from annotator.curation import gold
from annotator.curation.models import Gold
from annotator.exploring.models import Actor, Outline, Wording, attribute_line
from coref.exploring import statistics
from coref.exploring.actors import actors_in
from coref.languages import language_for
from coref.text.search import normalized_query


def follow_gold(document: Document, *, again: bool = False) -> None:
    """Outlines the gold, unless that is done already. Call it with the text locked."""
    found = gold.current(document)
    outlined = Outline.objects.filter(document=document).values_list("gold", flat=True).first()
    if outlined == (found and found.pk) and not again:
        return
    if outlined:
        Wording.objects.filter(document=document).delete()
        Actor.objects.filter(document=document).delete()
        Outline.objects.filter(document=document).delete()
    if found:
        _outline(document, found)


def _outline(document: Document, found: Gold) -> None:
    annotation, revision = found.snapshot.annotation, found.snapshot.revision
    starts = [tokens[0][0] for tokens in revision.sentences]
    language = language_for(document.project.language)
    actors = actors_in(annotation, revision.content, starts, language)
    Outline.objects.create(
        document=document,
        gold=found,
        revision=revision,
        sentences=len(starts),
        starts=starts,
        counts=statistics.count(annotation, actors, len(starts), revision.word_count),
    )
    rows = Actor.objects.bulk_create(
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
    )
    Wording.objects.bulk_create(
        Wording(
            document_id=document.pk,
            actor_id=row.pk,
            type=row.type,
            kind=kind,
            uses=len(places),
            normalized=normalized_query(written),
            attributes="".join(attribute_line(*pair) for pair in attributes),
            written=written,
            places=places,
        )
        for row, actor in zip(rows, actors, strict=True)
        for (kind, written, attributes), places in actor.wordings.items()
    )
