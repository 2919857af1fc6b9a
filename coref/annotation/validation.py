"""Checks an annotation that was made outside Paatra."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from coref.annotation.records import show_spans, validate_spans
from coref.errors import InputError
from coref.translation import gettext, ngettext

if TYPE_CHECKING:
    from coref.annotation import Annotation


def validate(annotation: "Annotation", text_length: int) -> None:
    for key, count in _repeated(mention.id for mention in annotation.mentions):
        raise InputError(
            ngettext(
                "The mention id %(key)s is used %(count)s time.",
                "The mention id %(key)s is used %(count)s times.",
                count,
                key=key,
                count=count,
            )
        )
    for key, count in _repeated(entity.id for entity in annotation.entities):
        raise InputError(
            ngettext(
                "The entity id %(key)s is used %(count)s time.",
                "The entity id %(key)s is used %(count)s times.",
                count,
                key=key,
                count=count,
            )
        )
    for span, count in _repeated(show_spans(mention.spans) for mention in annotation.mentions):
        raise InputError(
            ngettext(
                "The span %(span)s is used %(count)s time.",
                "The span %(span)s is used %(count)s times.",
                count,
                span=span,
                count=count,
            )
        )
    for mention in annotation.mentions:
        validate_spans(mention.spans, text_length)
        if mention.entity not in annotation.entity:
            raise InputError(
                gettext("Mention %(id)s is in an entity that is not listed.", id=mention.id)
            )
    for entity in annotation.entities:
        if entity.canonical not in (m.id for m in annotation.chains.get(entity.id, ())):
            raise InputError(
                gettext("The canonical mention of %(id)s is not one of its own.", id=entity.id)
            )
        if any(key == entity.id or key not in annotation.entity for key in entity.members):
            raise InputError(
                gettext("The members of %(id)s must be other, listed entities.", id=entity.id)
            )
    for record in annotation.attachments:
        name = type(record).__name__.lower()
        if hasattr(record, "spans"):
            validate_spans(record.spans, text_length)
        if not record.mention_ids <= annotation.mention.keys():
            raise InputError(gettext("A %(name)s names a mention that is not listed.", name=name))
        if record.is_overruled_by(annotation):
            raise InputError(
                gettext(
                    "Mention %(id)s has a link that is also rejected.",
                    id=min(record.mention_ids),
                )
            )
        if not record.entity_ids <= annotation.entity.keys():
            raise InputError(gettext("A %(name)s names an entity that is not listed.", name=name))
    for key, _count in _repeated(speech.id for speech in annotation.speeches):
        raise InputError(gettext("Two speeches have the id %(key)s.", key=key))
    for speech in annotation.speeches:
        if any(span.start == span.end for span in speech.spans):
            raise InputError(gettext("The speech %(key)s has no words.", key=speech.id))


def _repeated(values: Iterable[str]) -> list[tuple[str, int]]:
    return [(value, count) for value, count in Counter(values).items() if count > 1]
