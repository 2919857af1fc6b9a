"""A change to an annotation, in a form that can be stored and reversed."""

from dataclasses import dataclass
from typing import Any

from coref.annotation import ATTACHMENT_KINDS, Annotation


@dataclass(frozen=True)
class Delta:
    """The records that changed, as they were and as they became."""

    before: Annotation
    after: Annotation

    @classmethod
    def between(cls, old: Annotation, new: Annotation) -> "Delta":
        return cls(_only_in(old, new), _only_in(new, old))

    def __bool__(self) -> bool:
        return self.before != self.after

    @property
    def inverse(self) -> "Delta":
        return Delta(self.after, self.before)


def _only_in(one: Annotation, other: Annotation) -> Annotation:
    records: dict[str, Any] = {
        kind: set(getattr(one, kind)) - set(getattr(other, kind)) for kind in ATTACHMENT_KINDS
    }
    return Annotation.of(
        (mention for mention in one.mentions if other.mention.get(mention.id) != mention),
        (entity for entity in one.entities if other.entity.get(entity.id) != entity),
        **records,
    )
