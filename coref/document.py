"""A text with its annotation: what files hold and what resolvers take."""

from dataclasses import dataclass, field, replace

from coref.annotation import Annotation
from coref.errors import InputError
from coref.text import Text
from coref.text.treebank import Block
from coref.translation import gettext

_PROVENANCE = ("status", "annotator", "verified_by", "verified_at", "corrected_at", "resolver")


@dataclass(frozen=True)
class Document:
    """A text with its annotation.

    `treebank` has a block for each sentence if the text came from CoNLL-U, and else none.
    """

    name: str
    text: Text
    annotation: Annotation = field(default_factory=Annotation)
    language: str | None = None
    metadata: dict[str, str] = field(default_factory=dict)
    treebank: tuple[Block, ...] = ()

    def credited(self, **provenance: str) -> "Document":
        """Returns the document with this provenance in place of any that it had."""
        kept = {key: value for key, value in self.metadata.items() if key not in _PROVENANCE}
        return replace(self, metadata=kept | provenance)

    def checked(self) -> "Document":
        """Validates a document that was made outside Paatra, and puts it in reading order."""
        self.validate()
        return replace(self, annotation=self.annotation.updated())

    def validate(self) -> None:
        self.text.validate()
        self.annotation.validate(len(self.text.content))
        words = [tuple(row.span for row in block.rows if row.is_word) for block in self.treebank]
        if words and words != list(self.text.sentences):
            raise InputError(gettext("The treebank's words are not the text's tokens."))
