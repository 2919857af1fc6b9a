"""Asks for suggestions. Accepting or rejecting one is an ordinary operation on the layer."""

from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.accounts.models import User
from annotator.errors import ConflictError
from annotator.jobs.models import Run
from annotator.jobs.runner import SomeRun, Task
from annotator.jobs.services import queue
from annotator.layers import operations, selectors
from annotator.layers.access import require_owner
from annotator.layers.models import Layer
from annotator.suggestions import outside, parser
from annotator.suggestions.adoption import choose_for
from annotator.suggestions.analyses import describe_stored, encoder_for, needs_slow_step
from annotator.suggestions.models import EncoderDownload, ParserDownload, ResolverRun
from annotator.suggestions.tasks import download_encoder, download_parser, resolve_layer
from coref import encoder
from coref.encoder import SHIPPED
from coref.errors import InputError
from coref.suggesters.serving import heads_serve

_BETWEEN_DOWNLOADS = timedelta(hours=1)


def latest_run(layer: Layer) -> ResolverRun | None:
    return layer.runs.order_by("pk").last()


def latest_parser_download(language: str) -> ParserDownload | None:
    """Returns the download that people are waiting for, if the parser is still missing."""
    last = ParserDownload.objects.filter(language=language).order_by("pk").last()
    return last if last and (last.active or parser.can_download(language)) else None


def latest_encoder_download() -> EncoderDownload | None:
    """Returns the download that people are waiting for, if the encoder is still missing."""
    last = EncoderDownload.objects.order_by("pk").last()
    return last if last and (last.active or encoder.can_download(SHIPPED)) else None


def has_fallen_behind(run: ResolverRun) -> bool:
    """Says whether a new run would know more: another's annotation, the encoder or an analysis."""
    given = outside.serving(run.layer.document)
    if str(given or "") != run.outside or (given and given.created_at > run.created_at):
        return True
    if not run.incremental:
        return False
    since = Q(state=Run.State.DONE, finished_at__gt=run.created_at)
    return (
        run.analyses != describe_stored(run.layer.revision_id, SHIPPED)
        or EncoderDownload.objects.filter(since).exists()
        or ParserDownload.objects.filter(since, language=run.project.language).exists()
    )


def request_suggestions(
    *, layer: Layer, user: User, mentions: bool = True, near: int = 0, incremental: bool = False
) -> ResolverRun:
    """Queues the project's resolver, unless the same is queued for this layer already.

    With `incremental`, a suggester that uses the shipped encoder answers for the start of the text
    first, and the caller asks again when the run `has_fallen_behind`.
    """
    require_owner(layer, user)
    if not layer.assisted:
        raise ConflictError(_("Suggestions are switched off for this assignment."))
    if not 0 <= near <= len(selectors.context(layer).content):
        raise InputError(_("The offset %(offset)d is outside the text.") % {"offset": near})
    project = layer.document.project
    resolver, model, notes = choose_for(layer)
    wanted = {"resolver": resolver, "model": model, "finds_mentions": mentions, "near": near}
    asked = ResolverRun(project=project, requested_by=user, layer=layer, notes=notes, **wanted)
    uses_shipped = encoder_for(asked) == SHIPPED
    wanted["incremental"] = asked.incremental = incremental and uses_shipped
    slow = needs_slow_step(asked)
    with transaction.atomic():
        operations.lock(layer)
        operations.require_open(layer, layer.version)
        run = latest_run(layer)
        if run is None or not layer.runs.filter(pk=run.pk, state=run.State.QUEUED, **wanted):
            run = queue(resolve_layer, asked, slow=slow)
    if uses_shipped and encoder.can_download(SHIPPED):
        download = EncoderDownload(project=project, requested_by=user)
        _request_download(download_encoder, download, latest_encoder_download)
    needs_parse = not heads_serve(encoder_for(asked), once_downloaded=True)
    if needs_parse and parser.can_download(language := project.language):
        model_download = ParserDownload(project=project, requested_by=user, language=language)
        _request_download(download_parser, model_download, lambda: latest_parser_download(language))
    run.refresh_from_db()
    return run


def starts_unasked(layer: Layer, user: User) -> bool:
    """Says whether the editor asks for suggestions as it opens, to draft an untagged text."""
    is_open = layer.owner == user and layer.state == Layer.State.OPEN
    if not (is_open and layer.assisted) or selectors.current(layer).mentions:
        return False
    if outside.serving(layer.document):
        return True
    resolver, model, _notes = choose_for(layer)
    run = ResolverRun(project=layer.document.project, resolver=resolver, model=model)
    return heads_serve(encoder_for(run), once_downloaded=True)


def is_draft(run: ResolverRun) -> bool:
    """Says whether a run's suggestions are good enough to be read by the sentence."""
    return bool(run.outside) or (run.incremental and heads_serve(encoder_for(run)))


def _request_download(task: Task[SomeRun], run: SomeRun, latest: Callable[[], Run | None]) -> None:
    with transaction.atomic():
        last = latest()
        recent = last and timezone.now() - last.created_at < _BETWEEN_DOWNLOADS
        if not (recent or (last and last.active)):
            queue(task, run, slow=True)
