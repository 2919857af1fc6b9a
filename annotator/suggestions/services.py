"""Asking for suggestions. Accepting or rejecting one is an ordinary operation on the layer."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from annotator.accounts.models import Project, User
from annotator.errors import ConflictError
from annotator.jobs.services import queue
from annotator.layers import operations, selectors
from annotator.layers.access import require_owner
from annotator.layers.models import Layer
from annotator.suggestions import parser
from annotator.suggestions.adoption import choose_for
from annotator.suggestions.analyses import needs_slow_step
from annotator.suggestions.models import ParserDownload, ResolverRun
from annotator.suggestions.tasks import download_parser, resolve_layer
from coref.errors import InputError

_BETWEEN_DOWNLOADS = timedelta(hours=1)


def latest_run(layer: Layer) -> ResolverRun | None:
    return layer.runs.order_by("pk").last()


def latest_download(language: str) -> ParserDownload | None:
    """The download that people are waiting for, if the parser is still missing."""
    downloads = ParserDownload.objects.filter(language=language).order_by("pk")
    return downloads.last() if parser.can_download(language) else None


def request_suggestions(
    *, layer: Layer, user: User, mentions: bool = True, near: int = 0
) -> ResolverRun:
    """Queues the project's resolver, unless the same is queued for this layer already."""
    require_owner(layer, user)
    if not layer.assisted:
        raise ConflictError("Suggestions are switched off for this assignment.")
    if not 0 <= near <= len(selectors.context(layer).content):
        raise InputError(f"The offset {near} is outside the text.")
    project = layer.document.project
    resolver, model, notes = choose_for(layer)
    wanted = {"resolver": resolver, "model": model, "finds_mentions": mentions, "near": near}
    asked = ResolverRun(project=project, requested_by=user, layer=layer, notes=notes, **wanted)
    slow = needs_slow_step(asked)
    with transaction.atomic():
        operations.lock(layer)
        operations.require_open(layer, layer.version)
        run = latest_run(layer)
        if run is None or not layer.runs.filter(pk=run.pk, state=run.State.QUEUED, **wanted):
            run = queue(resolve_layer, asked, slow=slow)
    if parser.can_download(project.language):
        _request_download(project, user)
    run.refresh_from_db()
    return run


def _request_download(project: Project, user: User) -> None:
    with transaction.atomic():
        last = latest_download(project.language)
        recent = last and timezone.now() - last.created_at < _BETWEEN_DOWNLOADS
        if recent or (last and last.active):
            return
        download = ParserDownload(project=project, requested_by=user, language=project.language)
        queue(download_parser, download, slow=True)
