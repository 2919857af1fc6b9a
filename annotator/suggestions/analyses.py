"""Gives a suggester the parse and the embedding of a revision, each computed once and stored."""

from dataclasses import dataclass

from annotator.corpus.models import TextRevision
from annotator.jobs.runner import Progress
from annotator.suggestions import parser
from annotator.suggestions.embeddings import embedding_of, is_embedded
from annotator.suggestions.models import ResolverRun
from coref.errors import InputError
from coref.messages import Message, message
from coref.suggestions.embedding import Embedding
from coref.syntax import Parse


def needs_slow_step(run: ResolverRun) -> bool:
    revision = run.layer.revision_id
    encoder = run.model.encoder if run.model and run.finds_mentions else ""
    unembedded = bool(encoder) and not is_embedded(revision, encoder)
    return parser.needs_stanza(revision, run.project.language) or unembedded


@dataclass(frozen=True)
class StoredAnalyses:
    """Computes and stores analyses. A parser or an encoder that fails only adds to `notes`."""

    revision: TextRevision
    progress: Progress
    notes: list[Message]

    def parse(self) -> Parse | None:
        language = self.revision.document.project.language
        if parser.needs_stanza(self.revision.pk, language):
            self.progress.begin(message("stage.parsing"))
            if not parser.parse_with_stanza(self.revision, language, self.progress.advance):
                self.notes.append(message("note.parser_failed"))
        return parser.stored_parse(self.revision)

    def embed(self, encoder: str) -> Embedding | None:
        if not is_embedded(self.revision.pk, encoder):
            self.progress.begin(message("stage.embedding"))
        try:
            return embedding_of(self.revision, encoder, self.progress.advance)
        except InputError as error:
            self.notes.append(message("note.encoder_failed", error=str(error)))
            return None
