"""Embeds the rest of a text, or parses it if there is no encoder, while people work on it.

The work is a chain of short runs, so that texts take turns and other jobs can come between.
"""

from datetime import timedelta

from django.utils.translation import gettext as _

from annotator.corpus.models import TextRevision
from annotator.jobs.models import Queue, Run
from annotator.jobs.runner import Progress, task
from annotator.jobs.services import queue
from annotator.suggestions import embeddings, parser
from annotator.suggestions.analyses import can_embed
from annotator.suggestions.models import AnalysisRun
from coref import encoder
from coref.encoder import SHIPPED
from coref.errors import InputError

TOKENS_PER_RUN = 3000


def latest_analysis(revision_id: int) -> AnalysisRun | None:
    return AnalysisRun.objects.filter(revision=revision_id).order_by("pk").last()


def request_rest(revision_id: int, after: Run, share: float = 0) -> None:
    """Queues the next step of a revision's analysis, unless there is none or one is under way."""
    runs = AnalysisRun.objects.filter(revision=revision_id).exclude(pk=after.pk)
    if runs.filter(state__in=Run.ACTIVE).exists():
        return
    embeds, language = _has_encoder(), after.project.language
    if not (
        can_embed(revision_id, SHIPPED) if embeds else parser.needs_stanza(revision_id, language)
    ):
        return
    runs.delete()
    run = AnalysisRun(
        project=after.project, requested_by_id=after.requested_by_id, revision_id=revision_id
    )
    if embeds:
        # Behind hours of training, the editor would have suggestions for one page.
        slow_work = Run.objects.filter(state__in=Run.ACTIVE, queue=Queue.SLOW)
        run.progress = share
        queue(embed_rest, run, slow=not slow_work.exclude(task=embed_rest.name).exists())
    else:
        queue(parse_text, run, slow=True)


def _has_encoder() -> bool:
    try:
        encoder.locate(SHIPPED)
    except InputError:
        return False
    return True


@task(AnalysisRun, limit=timedelta(minutes=30))
def embed_rest(run: AnalysisRun, progress: Progress) -> None:
    """Embeds some more of the text. It gives way, after any window, to a quick run that waits."""
    waiting = Run.objects.filter(state=Run.State.QUEUED, queue=Queue.DEFAULT)
    revision = TextRevision.objects.only("document", "number", "created_at").get(pk=run.revision_id)
    enough, share = (embeddings.next_token(revision.pk, SHIPPED) or 0) + TOKENS_PER_RUN, 0.0
    with encoder.sparing_a_core():
        for tokens, share in embeddings.embed_further(revision, SHIPPED):
            progress.advance(share)
            if tokens >= enough or waiting.exclude(task=run.task).exists():
                break
    with progress.finishing():
        request_rest(revision.pk, run, share)


@task(AnalysisRun, limit=timedelta(hours=2))
def parse_text(run: AnalysisRun, progress: Progress) -> None:
    language = run.project.language
    wanted = parser.needs_stanza(run.revision_id, language)
    if wanted and not parser.parse_with_stanza(run.revision, language, progress.advance):
        raise InputError(_("Stanza could not parse this text. The server's log says why."))
    with progress.finishing():
        request_rest(run.revision_id, run)
