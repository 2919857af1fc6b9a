"""Gives a suggester the parse and the embedding of a revision, each computed once and stored.

An incremental run waits only for the first words' vectors from the shipped encoder. The others
follow in the background, or without the encoder the parse does.
"""

from functools import cached_property

from annotator.corpus.models import Analysis, TextRevision
from annotator.jobs.runner import Progress
from annotator.suggestions import adoption, embeddings, parser
from annotator.suggestions.models import ResolverRun
from coref import encoder as encoders
from coref.downloads import UnavailableError
from coref.encoder import SHIPPED, Embedding
from coref.messages import Message, message
from coref.suggesters import SUGGESTERS
from coref.suggesters.serving import heads_serve
from coref.suggestions import Options
from coref.syntax import Parse

FIRST_TOKENS = 400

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
    """Says whether the run has to wait for a whole text to be parsed or embedded."""
    if run.incremental:
        return False
    revision, name = run.layer.revision_id, encoder_for(run)
    if heads_serve(name):
        return can_embed(revision, name)
    return parser.needs_stanza(revision, run.project.language) or can_embed(revision, name)


def can_embed(revision_id: int, name: str | None) -> bool:
    """Says whether vectors are lacking and can be had. No run waits for the shipped encoder."""
    if name is None or embeddings.is_embedded(revision_id, name):
        return False
    return name != SHIPPED or heads_serve(name)


def describe_stored(revision_id: int, name: str | None) -> str:
    """Sums up a revision's stored analyses. The text is prepared again whenever this changes.

    That is each time that the embedded part has doubled, so a long text is prepared at most about
    twice over in all.
    """
    return f"{_count_parses(revision_id)} {_count_doublings(revision_id, name)}"


def _count_parses(revision_id: int) -> int:
    return Analysis.objects.filter(revision=revision_id).count()


def _count_doublings(revision_id: int, name: str | None) -> int | None:
    tokens = embeddings.next_token(revision_id, name) if name else None
    return None if tokens is None else (tokens // FIRST_TOKENS).bit_length()


class StoredAnalyses:
    """Computes and stores analyses. A parser or an encoder that fails only adds to `notes`.

    `stored` sums up those that were there when the suggester last asked for one. `failed` says
    that an encoder which seemed to be there could not be used.
    """

    def __init__(self, run: ResolverRun, progress: Progress) -> None:
        self._run, self._progress = run, progress
        self._revision_id = run.layer.revision_id
        self._parses = _count_parses(self._revision_id)
        self._doublings = _count_doublings(self._revision_id, encoder_for(run))
        self.notes: list[Message] = []
        self.failed = False

    @cached_property
    def revision(self) -> TextRevision:
        return TextRevision.objects.get(pk=self._revision_id)

    @property
    def stored(self) -> str:
        return f"{self._parses} {self._doublings}"

    def parse(self) -> Parse | None:
        language = self._run.project.language
        if parser.needs_stanza(self._revision_id, language) and not self._run.incremental:
            self._progress.begin(message("stage.parsing"))
            if not parser.parse_with_stanza(self.revision, language, self._progress.advance):
                self.notes.append(message("note.parser_failed"))
        self._parses = _count_parses(self._revision_id)
        return parser.stored_parse(self.revision)

    def embed(self, encoder: str) -> Embedding | None:
        wanted = can_embed(self._revision_id, encoder)
        try:
            if encoder == SHIPPED and not embeddings.is_embedded(self._revision_id, encoder):
                encoders.locate(encoder)
            return self._embed_start(encoder) if self._run.incremental else self._embed_all(encoder)
        except UnavailableError as error:
            self.notes.append(encoders.describe_absence(encoder, error))
            self.failed = wanted
            return None

    def _embed_start(self, encoder: str) -> Embedding | None:
        done = embeddings.next_token(self._revision_id, encoder)
        if done is not None and done < FIRST_TOKENS:
            self._progress.begin(message("stage.embedding"))
            for tokens, _share in embeddings.embed_further(self.revision, encoder):
                if tokens >= FIRST_TOKENS:
                    break
        self._doublings = _count_doublings(self._revision_id, encoder)
        return embeddings.stored_embedding(self.revision, encoder)

    def _embed_all(self, encoder: str) -> Embedding:
        if not embeddings.is_embedded(self._revision_id, encoder):
            self._progress.begin(message("stage.embedding"))
        embedding = embeddings.embedding_of(self.revision, encoder, self._progress.advance)
        self._doublings = _count_doublings(self._revision_id, encoder)
        return embedding
