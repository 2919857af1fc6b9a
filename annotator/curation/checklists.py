"""Works out which mentions of a review are confirmed, fixed, unchecked or missing."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from annotator.corrections.layers import annotation_in
from annotator.curation import gold
from annotator.curation.models import Dispute, Review, Verdict
from annotator.layers import selectors
from annotator.layers.models import Operation
from coref.annotation import Annotation, Mention
from coref.annotation.scheme import Scheme
from coref.editing.fixes import Change, Fix, changes, fixes
from coref.editing.speech_changes import checkable
from coref.metrics.counterparts import with_ids_of


@dataclass(frozen=True)
class Missing:
    """Holds a mention that the submission lacks.

    It is in `source`: the gold, or an earlier review.
    """

    mention: Mention
    source: Annotation
    in_gold: bool


@dataclass(frozen=True)
class Checklist:
    """`annotation` is the review layer's. Both it and `submitted` are on the text `content`.

    A speech is checked as the mention that stands for it. A `missing` mention waits to be put
    back, or to be `left_out` by a verdict.
    """

    content: str
    scheme: Scheme
    submitted: Annotation
    annotation: Annotation
    changes: list[Change]
    confirmed: dict[str, Verdict]
    unchecked: list[Mention]
    missing: list[Missing]
    left_out: list[Missing]

    @property
    def waiting(self) -> list[str]:
        """Returns the ids of all that still needs a verdict."""
        return [m.id for m in self.unchecked] + [one.mention.id for one in self.missing]

    @property
    def flagged(self) -> list[Mention]:
        """Gives the unchecked mentions that have a note or are unsure, to be seen first."""
        return [mention for mention in self.unchecked if mention.note or mention.unsure]

    @property
    def total(self) -> int:
        return (
            len(self.annotation.mentions)
            + len(self.annotation.speeches)
            + len(self.missing)
            + len(self.left_out)
        )

    @property
    def checked_count(self) -> int:
        return self.total - len(self.waiting)

    @cached_property
    def fixes(self) -> list[Fix]:
        return fixes(self.submitted, self.annotation, self.content, self.scheme)


def checklist(review: Review) -> Checklist:
    """A review that is not saved yet has no verdicts, and comes after all others."""
    annotation = selectors.current(review.layer)
    context = selectors.context(review.layer)
    content, scheme = context.content, context.scheme
    submitted = annotation_in(review.snapshot, review.layer)
    changed = changes(submitted, annotation, content, scheme)
    fixed = {change.mention.id for change in changed if change.counts_as_checked}
    tagged = {mention.spans for mention in annotation.mentions}
    absent = {
        one.mention.id: one
        for one in _absent(review, submitted)
        if one.mention.id not in annotation.mention and one.mention.spans not in tagged
    }
    present = checkable(annotation)
    open_to_verdict = (present.keys() - fixed) | absent.keys()
    verdicts = review.verdicts.all() if review.pk else ()
    confirmed = {v.mention: v for v in verdicts if v.mention in open_to_verdict}
    unchecked = [m for m in present.values() if m.id not in fixed and m.id not in confirmed]
    in_order = sorted(absent.values(), key=lambda one: one.mention.position)
    return Checklist(
        content,
        scheme,
        submitted,
        annotation,
        changed,
        confirmed,
        unchecked,
        missing=[one for one in in_order if one.mention.id not in confirmed],
        left_out=[one for one in in_order if one.mention.id in confirmed],
    )


def _absent(review: Review, submitted: Annotation) -> Iterator[Missing]:
    """Yields what the earlier gold, or a review since then, had and the submission has not."""
    sources = []
    if review.earlier_gold:
        then = annotation_in(review.earlier_gold.snapshot, review.layer)
        sources.append((then, True))
    since = Review.objects.filter(
        snapshot__layer=review.snapshot.layer_id, earlier_gold=review.earlier_gold
    )
    since = since.filter(pk__lt=review.pk) if review.pk else since
    sources += [
        (selectors.current(one.layer), False) for one in since.select_related("layer")[::-1]
    ]
    seen: set[object] = set(submitted.mention)
    for source, in_gold in sources:
        aligned = with_ids_of(submitted, source)
        for mention in aligned.mentions:
            if mention.id not in seen and mention.spans not in seen:
                seen |= {mention.id, mention.spans}
                yield Missing(mention, aligned, in_gold)


def confirmed_last(review: Review, progress: Checklist) -> list[str]:
    """Gives the mentions of the latest confirmation, unless an edit is to be undone first."""
    own = [verdict for verdict in progress.confirmed.values() if not verdict.earlier_id]
    latest = max((verdict.created_at for verdict in own), default=None)
    edits = review.layer.operations.filter(standing=Operation.Standing.UNDOABLE)
    if latest is None or edits.filter(created_at__gt=latest).exists():
        return []
    return [verdict.mention for verdict in own if verdict.created_at == latest]


def carried_verdicts(earlier: Review, review: Review) -> list[Verdict]:
    """Confirms what is as the earlier reviewer left it, unless it differs from the earlier gold."""
    then, now = checklist(earlier), checklist(review)
    changed = changes(then.annotation, now.annotation, then.content)
    changed += gold.differences(review.earlier_gold, review.layer)
    doubted = earlier.disputes.filter(state=Dispute.State.LAPSED, fix__isnull=True)
    stale = {change.mention.id for change in changed}
    stale.update(then.waiting, doubted.values_list("mention", flat=True))
    absent = {one.mention.id for one in now.missing if not one.in_gold}
    fixed_at = change_times(earlier)
    verdicts = []
    for key in (checkable(now.annotation).keys() | absent) - stale:
        given = then.confirmed.get(key)
        verdicts.append(
            Verdict(
                mention=key,
                earlier_id=(given and given.earlier_id) or earlier.pk,
                created_at=given.created_at if given else fixed_at.get(key, earlier.started_at),
            )
        )
    return verdicts


def change_times(review: Review) -> dict[str, datetime]:
    """Says when the reviewer last changed each mention, or the entity that it names."""
    times: dict[str, datetime] = {}
    own = review.layer.operations.exclude(origin__in=Operation.FOLLOWED)
    for operation in own.filter(version__gt=1):
        delta = operation.delta
        touched = [*checkable(delta.before), *checkable(delta.after)]
        touched += [entity.canonical for entity in delta.after.entities]
        times |= dict.fromkeys(touched, operation.created_at)
    return times
