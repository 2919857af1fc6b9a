"""Gives a suggester the parse and the embedding of a revision, each computed once and stored."""

from dataclasses import dataclass

from annotator.corpus.models import TextRevision
from annotator.jobs.runner import Progress
from annotator.suggestions import adoption, parser
from annotator.suggestions.embeddings import embedding_of, is_embedded
from annotator.suggestions.models import ResolverRun
from coref.encoder import Embedding
from coref.errors import InputError
from coref.messages import Message, message
from coref.suggesters import SUGGESTERS
from coref.suggestions import Options
from coref.syntax import Parse

_encoders: dict[object, str | None] = {}


def options_for(run: ResolverRun) -> Options:
    return Options(adoption.load_model(run.model), finds_mentions=run.finds_mentions)


def encoder_for(run: ResolverRun) -> str | None:
    """Names the encoder that the run's suggester wants. A model's file is read only once."""
    suggester, language = SUGGESTERS[run.resolver], run.project.language
    model = run.model and (run.model.pk, run.model.created_at)
    key = (suggester, model, run.finds_mentions, language)
    if key not in _encoders:
        _encoders[key] = suggester.encoder(options_for(run), language)
    return _encoders[key]


def needs_slow_step(run: ResolverRun) -> bool:
    revision = run.layer.revision_id
    encoder = encoder_for(run)
    unembedded = encoder is not None and not is_embedded(revision, encoder)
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
