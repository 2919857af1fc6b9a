"""The jobs that make suggestions, and download the pretrained models for them."""

from datetime import timedelta

from annotator.characters.known import cast_for
from annotator.jobs.runner import Progress, task
from annotator.layers import operations, selectors
from annotator.layers.models import Layer
from annotator.suggestions import parser
from annotator.suggestions.adoption import suggester_name
from annotator.suggestions.background import request_rest
from annotator.suggestions.cache import prepare_text
from annotator.suggestions.models import EncoderDownload, ParserDownload, ResolverRun, SuggestionSet
from coref import encoder
from coref.messages import message


@task(ParserDownload, limit=timedelta(hours=2))
def download_parser(run: ParserDownload, progress: Progress) -> None:
    progress.begin(message("stage.downloading_parser"))
    parser.download(run.language, progress.advance)


@task(EncoderDownload, limit=timedelta(hours=6))
def download_encoder(run: EncoderDownload, progress: Progress) -> None:
    progress.begin(message("stage.fetching_encoder"))
    encoder.fetch(encoder.SHIPPED, progress.advance)


@task(ResolverRun, limit=timedelta(minutes=30))
def resolve_layer(run: ResolverRun, progress: Progress) -> None:
    layer = run.layer
    annotation = selectors.current(layer)
    revision_id = layer.revision_id  # the one that the annotation is of
    prepared = prepare_text(run, progress)
    decisions = run.project.scheme.as_in_the_paper(annotation)
    said = prepared.text.suggest(decisions, progress, run.near, cast_for(layer))
    found = {"links": said.links, "mentions": said.mentions, "speeches": said.speeches or ()}
    packed = {name: SuggestionSet.pack(rows) for name, rows in found.items()}
    with progress.finishing():
        operations.lock(layer)
        if not SuggestionSet.objects.filter(layer=layer, run__pk__gt=run.pk).exists():
            SuggestionSet.objects.filter(layer=layer).delete()
            SuggestionSet.objects.create(layer=layer, run=run, revision_id=revision_id, **packed)
            name = prepared.outside or suggester_name(run.resolver, run.model)
            Layer.objects.filter(pk=layer.pk).update(suggester=name)
            layer.runs.filter(pk__lt=run.pk).exclude(finished_at=None).delete()
        run.syntax, run.notes = said.syntax, [*run.notes, *prepared.notes, *said.notes]
        run.analyses, run.outside = prepared.analyses, prepared.outside
        run.save(update_fields=("syntax", "notes", "analyses", "outside"))
        # A correction holds the layer's lock too, so the revision cannot be replaced meanwhile.
        if run.incremental and Layer.objects.filter(pk=layer.pk, revision=revision_id).exists():
            request_rest(revision_id, run)
