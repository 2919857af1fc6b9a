"""Counts a document once when it changes, so that a project's figures are only sums."""

from collections import Counter, defaultdict
from itertools import combinations

from annotator.agreement.comparisons import Comparison, comparisons
from annotator.agreement.models import Tally
from annotator.corpus.models import Document
from annotator.curation.models import Dispute
from annotator.layers.links import links_in
from annotator.layers.models import Operation, Round
from annotator.layers.versions import versions_of
from annotator.locking import afterwards, prepared
from coref.metrics.agreement import figures, summed
from coref.metrics.alpha import alpha_counts
from coref.metrics.pairs import pair_counts

HEADLINE = ("mentions", "conll", "shared_conll", "alpha", "type_kappa")
_GROUPS = {True: "assisted", False: "unassisted", None: "imported"}


def follow_work(document: Document) -> None:
    """Has the document counted again. Call it with the text locked."""
    Tally.objects.filter(document=document).update(stale=True)
    afterwards(lambda: _recount(document))


def _recount(document: Document) -> None:
    # Each count is a new row, so that one cannot replace a later one that was quicker.
    stored = Tally.objects.filter(document=document)
    versions = versions_of(document, also=lambda: list(stored.values_list("pk")))
    with prepared(lambda: _count(document), versions) as tally:
        stored.delete()
        tally.save()


def _count(document: Document) -> Tally:
    [comparison] = comparisons([document])
    sides = comparison.blind_sides
    pairs = [
        (
            a.layer.owner_id,
            b.layer.owner_id,
            pair_counts(*both, comparison.scheme) | alpha_counts(both),
        )
        for a, b in combinations(sides, 2)
        for both in [(a.annotation, b.annotation)]
    ]
    together = summed([counts for _, _, counts in pairs])
    if len(sides) > 2:
        together |= alpha_counts([side.annotation for side in sides])
    conditions = {side.assisted for side in sides}
    shown = figures([together])
    return Tally(
        document_id=document.pk,
        annotators=len(sides),
        not_blind=len(comparison.sides) - len(sides),
        blind=Round.objects.filter(document=document).exists(),
        assisted=conditions.pop() if len(conditions) == 1 else None,
        together=together,
        pairs=pairs if len(sides) > 2 else [(a, b, None) for a, b, _ in pairs],
        figures={name: shown[name].value for name in HEADLINE},
        links=_links(comparison),
        verification=_verification(comparison),
    )


def _links(comparison: Comparison) -> Counter[str]:
    counts: Counter[str] = Counter()
    in_gold: dict[str, set[str]] = defaultdict(set)  # the mentions that each origin linked
    suggester: dict[str, str] = {}  # of those mentions
    for side in comparison.sides:
        group = _GROUPS[side.assisted]
        overturned = set(comparison.overturned(side))
        counts[f"{group}.layers"] += 1
        counts.update(f"{group}.{link.origin}.made" for link in side.links)
        counts.update(f"{group}.{link.origin}.overturned" for link in overturned)
        if comparison.gold:
            counts.update(f"{group}.{link.origin}.checked" for link in side.links)
            kept = comparison.in_gold(side)
            for link in set(side.links) - overturned:
                in_gold[link.origin].add(kept[link.mention])
                suggester[kept[link.mention]] = link.suggester or suggester.get(
                    kept[link.mention], ""
                )
    if comparison.gold and (approved := comparison.approved):
        entity_of = {mention.id: mention.entity for mention in approved.mentions}
        latest = {}
        for link in links_in(comparison.gold.snapshot):
            if link.holds_in(entity_of):
                in_gold[link.origin].add(link.mention)
                suggester[link.mention] = link.suggester or suggester.get(link.mention, "")
                latest[link.mention] = link.origin
        linked = {mention.id for chain in approved.chains.values() for mention in chain[1:]}
        # A verifier who moves a mention by hand has made its link, whoever made the one before.
        untyped = {key for key in linked if latest.get(key) != Operation.Origin.TYPED}
        singly = untyped & in_gold[Operation.Origin.SUGGESTION]
        suggested = singly | (untyped & in_gold[Operation.Origin.SENTENCE])
        counts["gold.links"] = len(linked)
        counts["gold.suggested"] = len(suggested)
        counts["gold.sentence"] = len(suggested - singly)
        names = (
            "file" if suggester[key].startswith("file:") else suggester[key] for key in suggested
        )
        counts.update(f"gold.by.{name}" for name in names if name)
    return counts


def _verification(comparison: Comparison) -> dict[str, int]:
    if comparison.verified is None:
        return {}
    side, changes = comparison.verified
    changed = {change.mention.id for change in changes}
    disputes = Dispute.objects.filter(review__snapshot__layer=side.layer, state__in=Dispute.SETTLED)
    return Counter(change.kind.value for change in changes) | Counter(
        documents=1,
        mentions=len(side.annotation.mentions),
        unchanged=len(side.annotation.mention.keys() - changed),
        disputes=disputes.count(),
        hard_cases=disputes.filter(hard=True).count(),
    )
