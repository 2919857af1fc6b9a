"""Gathers what a language model is told about a project, before it reads one of its texts.

Its answer is suggested to people who work blind. So nothing comes from the text's own document,
from a copy of it, from a practice document or from one in a blind round.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

from django.db.models import Q, QuerySet

from annotator.characters.known import typed_names
from annotator.characters.models import Name
from annotator.corpus.copies import copies_among, sketches_of
from annotator.corpus.models import Document, TextRevision
from annotator.curation import gold
from annotator.curation.models import Gold
from annotator.layers.models import Round
from coref import document as library
from coref.cast.names import stems_in
from coref.languages import language_for
from coref.llm.prompts import Briefing, Member, example_in

_EXAMPLES = 2
_MOST_TRIED = 6
_MOST_MEMBERS = 30


def briefing_for(revision: TextRevision) -> Briefing:
    project = revision.document.project
    barred = _barred(revision.document)
    golds = gold.corpus_of(project).exclude(document__in=barred)
    return Briefing(
        project.language,
        project.scheme,
        project.speakers,
        project.guidelines,
        _cast(revision, golds, barred),
        tuple(islice(_examples(revision, golds), _EXAMPLES)),
    )


def _barred(document: Document) -> set[int]:
    documents = document.project.documents.all()
    in_round = Q(pk__in=Round.objects.filter(ended_at=None).values("document"))
    hidden = documents.filter(Q(practice=True) | in_round).values_list("pk", flat=True)
    copies = copies_among(sketches_of([document.pk]), sketches_of(documents))
    return {document.pk, *hidden}.union(*copies.values())


def _examples(revision: TextRevision, golds: QuerySet[Gold]) -> Iterator[str]:
    project, text = revision.document.project, revision.text
    for found in golds.select_related("snapshot__revision").order_by("-pk")[:_MOST_TRIED]:
        annotation = project.scheme.updated(found.snapshot.annotation)
        value = library.Document("", found.snapshot.revision.text, annotation)
        if example := example_in(value, project.scheme, project.speakers, unlike=text):
            yield example


def _cast(revision: TextRevision, golds: QuerySet[Gold], barred: set[int]) -> tuple[Member, ...]:
    """Lists those whom the text may name, with the names that they have elsewhere."""
    project, work = revision.document.project, revision.document.work_id
    stems = stems_in(revision.content, language_for(project.language))
    elsewhere = golds.filter(document__work=work).values("document")
    rows = Name.objects.filter(appearance__document__in=elsewhere, proper=True).values_list(
        "appearance__character", "key", "written", "uses", "type"
    )
    names: dict[int, Counter[str]] = defaultdict(Counter)
    named, types, descriptions = Counter[int](), dict[int, str](), dict[int, str]()
    for character, key, written, uses, type_ in rows:
        names[character][written] += uses
        named[character] += uses * (not stems.isdisjoint(key.split()))
        types[character] = type_
    for one, root, written, words in typed_names(project):
        if one.work_id in (None, work) and one.origin_id not in barred:
            names[root][written] += 1
            named[root] += not stems.isdisjoint(words)
            types[root] = one.type or types.get(root, "")
            descriptions[root] = one.description or descriptions.get(root, "")
    return tuple(
        Member(
            tuple(written for written, _uses in names[pk].most_common(4)),
            project.scheme.in_force(types[pk] or None),
            descriptions.get(pk, ""),
        )
        for pk, _uses in (+named).most_common(_MOST_MEMBERS)
    )
