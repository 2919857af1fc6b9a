"""Puts a stranded mention back. The layer's history holds what it was."""

from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotator.accounts.models import User
from annotator.corrections.models import StrandedMention
from annotator.errors import ConflictError
from annotator.layers import operations, selectors, store
from annotator.layers.models import Layer, Operation
from coref.annotation import Annotation, Entity
from coref.errors import InputError
from coref.messages import message
from coref.text import Span


class Place(NamedTuple):
    """Holds the `tokens` of a stranded mention's sentence, and its `likeliest` span."""

    tokens: tuple[Span, ...]
    likeliest: Span


def place_of(item: StrandedMention, layer: Layer) -> Place:
    spans = _before(item, layer).mention[item.mention].spans
    old = Span(spans[0].start, spans[-1].end)
    for revision in layer.document.revisions.filter(pk__gte=item.revision_id).order_by("number"):
        old = revision.shift.around(old)
    text = selectors.text(layer)
    tokens = next((s for s in text.sentences if s[-1].end > old.start), text.sentences[-1])
    covered = [token for token in tokens if token.end > old.start and token.start < old.end]
    covered = covered or [min(tokens, key=lambda token: abs(token.start - old.start))]
    return Place(tokens, Span(covered[0].start, covered[-1].end))


def restoring(item: StrandedMention, layer: Layer, span: Span) -> operations.Rewrite:
    """Gives the change that tags the span as the stranded mention."""
    annotation, tokens = store.load(layer), selectors.text(layer).tokens
    if item.mention in annotation.mention:
        raise ConflictError(_("This mention is back already."))
    starts, ends = zip(*tokens, strict=True)
    if span.start >= span.end or span.start not in starts or span.end not in ends:
        raise InputError(_("Choose a first word, and a last word that is not before it."))
    if any(mention.spans == (span,) for mention in annotation.mentions):
        raise InputError(_("These words are tagged already. Choose others, or leave it out."))
    before = _before(item, layer)
    mention = replace(before.mention[item.mention], spans=(span,), head=None)
    if mention.entity not in annotation.entity and mention.entity not in before.entity:
        # The correction left its entity alone, and someone has merged or removed that since.
        entity = Entity(mention.entity, mention.id, item.type or None)
        before = replace(before, entities=(entity,))
    restored = annotation.with_mentions_from(before, [mention])
    return operations.Rewrite(annotation, restored, layer.document.project.scheme)


def restore(item: StrandedMention, layer: Layer, user: User, change: operations.Rewrite) -> None:
    """Call it with the text and the layer locked."""
    operations.rewrite(
        layer,
        user,
        change,
        origin=Operation.Origin.TYPED,
        summary=message("layer.put_back", words=item.words),
        undoable=layer.state == Layer.State.OPEN,
    )
    item.cleared = True
    item.save(update_fields=("cleared",))


def _before(item: StrandedMention, layer: Layer) -> Annotation:
    """Gives the records that the correction changed, as they were. Each made one operation."""
    later = layer.document.revisions.filter(pk__gt=item.revision_id).count()
    return layer.operations.filter(origin=Operation.Origin.REVISION).reverse()[later].delta.before
