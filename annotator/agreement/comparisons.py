"""Compares one document's submissions with each other and with its gold."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, F, OuterRef

from annotator.corpus.models import Document, TextRevision
from annotator.corpus.search import present_revisions
from annotator.corrections.layers import annotation_at
from annotator.curation.models import Gold, Review
from annotator.layers.links import links_in
from annotator.layers.models import Layer, Operation, Snapshot
from coref.annotation import Annotation
from coref.annotation.scheme import Scheme
from coref.editing.fixes import Change, changes
from coref.editing.provenance import Link
from coref.metrics.counterparts import counterparts


@dataclass(frozen=True)
class Side:
    """Holds someone's own work: their layer as they submitted it, before any reviewer had a say.

    `assisted` is None for an imported layer, since a file does not say how it was made.
    """

    layer: Layer
    annotation: Annotation
    links: list[Link]
    assisted: bool | None


@dataclass
class Comparison:
    """Holds one document's submissions and gold.

    Everything in it is on `revision`, the document's present text. `submitted` is each person's own
    work, and `blind` what they submitted before they could read anyone else's. `verified_gold`
    is what a verifier made of one of those, before any reopening.
    """

    revision: TextRevision
    scheme: Scheme
    submitted: list[Snapshot]
    blind: list[Snapshot]
    gold: Gold | None
    verified_gold: Gold | None

    @property
    def content(self) -> str:
        return self.revision.content

    @cached_property
    def sides(self) -> list[Side]:
        return list(map(self._side, self.submitted))

    @cached_property
    def blind_sides(self) -> list[Side]:
        """Returns the sides between which agreement is measured."""
        known = dict(zip(self.submitted, self.sides, strict=True))
        return [known.get(snapshot) or self._side(snapshot) for snapshot in self.blind]

    def _side(self, own: Snapshot) -> Side:
        assisted = None if own.imported else own.layer.assisted  # type: ignore[attr-defined]
        return Side(own.layer, self._annotation(own), links_in(own), assisted)

    def _annotation(self, snapshot: Snapshot) -> Annotation:
        return annotation_at(snapshot, self.revision.pk, self.scheme)

    @cached_property
    def approved(self) -> Annotation | None:
        return self._annotation(self.gold.snapshot) if self.gold else None

    @cached_property
    def verified(self) -> tuple[Side, list[Change]] | None:
        """Returns the side that became gold by verification, with what was changed on the way."""
        made = self.verified_gold
        if made is None or self.gold is None:
            return None
        layer = made.verified_layer  # type: ignore[attr-defined]
        side = next((side for side in self.sides if side.layer.pk == layer), None)
        if side is None:
            return None
        passed = self._annotation(made.snapshot)
        return side, changes(side.annotation, passed, self.content, self.scheme)

    def in_gold(self, side: Side) -> dict[str, str]:
        """Returns the id that each of a side's mentions has in the gold, if it is there."""
        matched = counterparts([side.annotation, self.approved or Annotation()])
        return {pair[0].id: pair[1].id for pair in matched if len(pair) == 2}

    def overturned(self, side: Side) -> list[Link]:
        """Returns the links that the gold does not have, whoever took them out."""
        if self.approved is None:
            return []
        mentions = self.approved.mention
        entity_of = {key: mentions[kept].entity for key, kept in self.in_gold(side).items()}
        return [link for link in side.links if not link.survives(side.annotation, entity_of)]


def comparisons(documents: Sequence[Document]) -> list[Comparison]:
    """Gives one for each document, in the same few queries for any number."""
    revisions = present_revisions().filter(document__in=documents).only("document", "content")
    revision = {one.document_id: one for one in revisions}
    golds = Gold.objects.filter(document__in=documents)
    gold = {
        one.document_id: one
        for one in golds.filter(current=True).select_related("snapshot", "approved_by")
    }
    verified = golds.filter(
        review__snapshot__layer__kind=Layer.Kind.PERSONAL, corrected_from=None
    ).annotate(verified_layer=F("review__snapshot__layer"))
    source = {
        one.document_id: one
        for one in verified.select_related("snapshot", "approved_by").order_by("pk")
    }
    submitted, blind = _own_work(documents)
    return [
        Comparison(
            revision[d.pk],
            d.project.scheme,
            submitted[d.pk],
            blind[d.pk],
            gold.get(d.pk),
            source.get(d.pk),
        )
        for d in documents
    ]


_ByDocument = dict[int, list[Snapshot]]


def _own_work(documents: Sequence[Document]) -> tuple[_ByDocument, _ByDocument]:
    """Chooses two snapshots of each personal layer, which are usually the same one.

    The first is the one that first went to a verifier, or else what is submitted now. The second is
    the last blind one up to then.
    """
    personal = {"layer__document__in": documents, "layer__kind": Layer.Kind.PERSONAL}
    reviewed = Exists(Review.objects.filter(snapshot=OuterRef("pk")))
    rows = Snapshot.objects.filter(**personal).annotate(reviewed=reviewed).order_by("pk")
    own, blind, settled = {}, {}, set()
    for row in rows.values_list("pk", "layer", "layer__state", "blind", "reviewed", named=True):
        if row.layer not in settled:
            own[row.layer] = (
                row.pk if row.reviewed or row.layer__state != Layer.State.OPEN else None
            )
            if row.blind:
                blind[row.layer] = row.pk
            if row.reviewed:
                settled.add(row.layer)
    submitted = {pk for pk in own.values() if pk}
    blind_ones = {pk for layer, pk in blind.items() if own[layer]}
    imports = Operation.objects.filter(layer=OuterRef("layer"), origin=Operation.Origin.IMPORT)
    chosen = Snapshot.objects.filter(pk__in=submitted | blind_ones).annotate(
        imported=Exists(imports)
    )
    found: tuple[_ByDocument, _ByDocument] = (defaultdict(list), defaultdict(list))
    for snapshot in chosen.select_related("layer__owner").order_by("layer__owner"):
        for by_document, wanted in zip(found, (submitted, blind_ones), strict=True):
            if snapshot.pk in wanted:
                by_document[snapshot.layer.document_id].append(snapshot)
    return found
