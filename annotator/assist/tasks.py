"""The jobs behind suggestions."""

from datetime import timedelta

from annotator.assist import parser, proposing
from annotator.assist.cache import reading_of
from annotator.assist.embeddings import embedding_of, is_embedded
from annotator.assist.models import ParserDownload, ResolverRun, SuggestionSet
from annotator.jobs.runner import Progress, task
from annotator.layers import operations, reading
from coref.errors import InputError
from coref.resolvers import RESOLVERS


@task(ParserDownload, limit=timedelta(hours=2))
def download_parser(run: ParserDownload, progress: Progress) -> None:
    progress.begin("Downloading the parser")
    parser.download(run.language, progress.advance)


@task(ResolverRun, limit=timedelta(minutes=30))
def resolve_layer(run: ResolverRun, progress: Progress) -> None:
    layer, resolver = run.layer, RESOLVERS[run.resolver]
    annotation = reading.current(layer)
    revision_id = layer.revision_id  # the one that the annotation is of
    notes = [*run.notes, *_prepare(run, progress)]
    text = reading_of(layer, run.model)
    # Links among the person's own mentions are found without the proposed ones, so that each can
    # be accepted as it stands, and its probability does not rest on a mention that may be wrong.
    progress.begin("Looking for links")
    evidence = text.evidence(text.document(annotation), "tagged")
    resolution = resolver.run(evidence, text.options(progress.advance))
    mentions = []
    if run.proposes_mentions:
        progress.begin("Looking for mentions")
        found = proposing.unanswered(text, annotation)
        near = proposing.around(found, run.near)
        mentions = proposing.with_candidates(near, text, annotation, resolver, progress.advance)
        if len(near) < len(found):
            notes.append("Mentions are proposed for this part of the text. Ask again further on.")
    links, proposed = SuggestionSet.packed(resolution.suggestions), SuggestionSet.packed(mentions)
    with progress.finishing():
        operations.lock(layer)
        if not SuggestionSet.objects.filter(layer=layer, run__pk__gt=run.pk).exists():
            SuggestionSet.objects.filter(layer=layer).delete()
            SuggestionSet.objects.create(
                layer=layer, run=run, revision_id=revision_id, links=links, mentions=proposed
            )
            layer.runs.filter(pk__lt=run.pk).exclude(finished_at=None).delete()
        run.syntax, run.notes = evidence.analyser, [*notes, *resolution.notes]
        run.save(update_fields=("syntax", "notes"))


def needs_embedding(run: ResolverRun) -> bool:
    encoder = run.model.encoder if run.model and run.proposes_mentions else ""
    return bool(encoder) and not is_embedded(run.layer.revision_id, encoder)


def _prepare(run: ResolverRun, progress: Progress) -> list[str]:
    """A parser or an encoder that fails must not cost anyone their suggestions. It gives a note."""
    layer, notes = run.layer, []
    if parser.needs_stanza(layer.revision_id, run.project.language):
        progress.begin("Parsing the text, which is done only once")
        if not parser.parse_with_stanza(layer.revision, run.project.language, progress.advance):
            notes.append("Stanza could not parse this text. The server's log says why.")
    if run.model and needs_embedding(run):
        progress.begin("Embedding the text, which is done only once")
        try:
            embedding_of(layer.revision, run.model.encoder, progress.advance)
        except InputError as error:
            notes.append(f"The model’s CRF found the mentions, without its encoder. {error}")
    return notes
