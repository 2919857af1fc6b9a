"""The job in which the language model reads documents, each revision of a text only once."""

import time
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, F, Max, OuterRef, QuerySet, TextChoices
from django.db.models.functions import Length
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotator.accounts.access import require_manager
from annotator.accounts.models import Project, User
from annotator.accounts.services import lock_project
from annotator.corpus import stored
from annotator.corpus.models import Document, TextRevision
from annotator.corpus.services import lock_text
from annotator.curation.models import Gold
from annotator.errors import ConflictError
from annotator.jobs.runner import Progress, task
from annotator.jobs.services import queue
from annotator.suggestions import comparison, consent, outside
from annotator.suggestions.briefings import briefing_for
from annotator.suggestions.models import OutsideAnnotation, ReadingRun, StoredReading
from coref.errors import InputError
from coref.llm import client, reading
from coref.llm.endpoint import Endpoint
from coref.llm.reading import Reading
from coref.messages import message
from coref.text import Text

_LIMIT = timedelta(hours=2)
_SECONDS_IN_A_TURN = _LIMIT.total_seconds() / 2


class Scope(TextChoices):
    UNFINISHED = "unfinished", gettext_lazy("Documents that have no gold yet")
    GOLD = "gold", gettext_lazy("Gold documents, to compare")


class Estimate(NamedTuple):
    """What is still to be read, and about how many tokens that takes."""

    documents: int
    tokens: int


def latest_reading(project: Project) -> ReadingRun | None:
    return ReadingRun.objects.filter(project=project).order_by("pk").last()


def estimate(*, project: Project, user: User, chosen: Document | str) -> Estimate:
    """Sends nothing. `chosen` is a document or a `Scope`."""
    require_manager(project, user)
    endpoint = _require_endpoint(project)
    revisions = _unread(project, chosen, endpoint)
    if (first := revisions.select_related("document__project").first()) is None:
        return Estimate(0, 0)
    begun = StoredReading.objects.filter(revision__in=revisions, model=endpoint.model)
    shares, briefing = dict(begun.values_list("revision", "share")), briefing_for(first)
    each = [
        (1 - shares.get(pk, 0)) * reading.estimate(briefing, words, characters)
        for pk, words, characters in revisions.values_list("pk", "word_count", Length("content"))
    ]
    return Estimate(len(each), int(float(f"{sum(each):.2g}")))


@transaction.atomic
def request_reading(*, project: Project, user: User, chosen: Document | str) -> ReadingRun:
    require_manager(project, user)
    lock_project(project)
    endpoint = _require_endpoint(project)
    if (last := latest_reading(project)) and last.active:
        raise ConflictError(_("The language model is still reading. Wait, or cancel that."))
    revisions = list(_unread(project, chosen, endpoint).values_list("pk", flat=True))
    if not revisions:
        raise ConflictError(_("Nothing here is left for the language model to read."))
    run = queue(
        read, ReadingRun(project=project, requested_by=user, revisions=revisions), slow=True
    )
    run.refresh_from_db()
    return run


def _require_endpoint(project: Project) -> Endpoint:
    if endpoint := consent.endpoint_for(project):
        return endpoint
    raise ConflictError(_("The language model is off for this project."))


def _unread(project: Project, chosen: Document | str, endpoint: Endpoint) -> QuerySet[TextRevision]:
    documents = project.documents.all()
    if isinstance(chosen, Document):
        documents = documents.filter(pk=chosen.pk)
    elif chosen == Scope.GOLD:
        documents = documents.filter(golds__in=comparison.compared(project))
    else:
        has_gold = Exists(Gold.objects.filter(document=OuterRef("pk"), current=True))
        documents = documents.filter(~has_gold, archived=False, practice=False).exclude(
            outside_annotations__source=outside.Source.FILE
        )
    latest = documents.order_by().annotate(latest=Max("revisions")).values("latest")
    return _not_read(TextRevision.objects.filter(pk__in=latest), endpoint)


def _not_read(revisions: QuerySet[TextRevision], endpoint: Endpoint) -> QuerySet[TextRevision]:
    answered = OutsideAnnotation.objects.filter(
        revision=OuterRef("pk"), source=outside.Source.LANGUAGE_MODEL, name=endpoint.model
    )
    return revisions.filter(~Exists(answered)).order_by("document")


@task(ReadingRun, limit=_LIMIT)
def read(run: ReadingRun, progress: Progress) -> None:
    """Gives way, after any answer, to a run that waits."""
    if (endpoint := consent.endpoint_for(run.project)) is None:
        raise InputError(
            _("The language model is off for this project, or the worker has other settings.")
        )
    revisions = TextRevision.objects.filter(pk__in=run.revisions)
    words = dict(revisions.values_list("pk", "word_count"))
    left = list(_not_read(revisions, endpoint).values_list("pk", flat=True))
    total, began = sum(words.values()) or 1, time.monotonic()
    done = total - sum(words[pk] for pk in left)
    stage, share = message("stage.waiting"), 0.0

    def go_on() -> None:
        progress.begin(stage, share)
        progress.spare(2 * client.SECONDS_TO_ANSWER)

    def wait(seconds: float) -> None:
        progress.begin(message("stage.language_model_busy"), share)
        progress.sleep(seconds)
        go_on()

    ask = client.Client(endpoint, wait).ask
    for number, pk in enumerate(left, start=len(words) - len(left) + 1):
        revision = revisions.select_related("document__project").get(pk=pk)
        stage = message("stage.language_model", number=number, total=len(words))
        text, briefing = revision.text, briefing_for(revision)
        row = StoredReading.objects.filter(revision=revision, model=endpoint.model).first()
        so_far = stored.load(Reading, row.data) if row else Reading()
        while not so_far.is_finished(text):
            share = (done + words[pk] * so_far.done / len(text.sentences)) / total
            go_on()
            before, so_far = so_far, reading.step(so_far, text, briefing, ask)
            _keep(run, revision, text, endpoint.model, before, so_far)
            is_last = pk == left[-1] and so_far.is_finished(text)
            is_long = time.monotonic() - began > _SECONDS_IN_A_TURN
            if not is_last and (is_long or progress.holds_others_up()):
                progress.give_way()
        done += words[pk]


@transaction.atomic
def _keep(
    run: ReadingRun, revision: TextRevision, text: Text, model: str, before: Reading, after: Reading
) -> None:
    """Stores an answer, which has been paid for, even if the run was cancelled meanwhile."""
    lock_text(revision.document)
    StoredReading.objects.filter(revision__document=revision.document_id).delete()
    if is_finished := after.is_finished(text):
        outside.store(
            revision=revision,
            user=run.requested_by,
            source=outside.Source.LANGUAGE_MODEL,
            name=model,
            annotation=reading.annotation_of(after, text, run.project.language),
            dropped=after.dropped,
        )
    else:
        StoredReading.objects.create(
            revision=revision,
            model=model,
            share=after.done / len(text.sentences),
            data=stored.dump(Reading, after),
        )
    ReadingRun.objects.filter(pk=run.pk).update(
        documents_read=F("documents_read") + int(is_finished),
        tokens=F("tokens") + after.tokens - before.tokens,
        dropped=F("dropped") + after.dropped - before.dropped,
    )
