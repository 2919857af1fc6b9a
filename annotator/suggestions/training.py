"""Trains a model on a project's gold, and scores it beside the one in use."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext

from annotator.accounts import audit
from annotator.accounts.access import require_manager
from annotator.accounts.models import Project, User
from annotator.accounts.services import lock_project
from annotator.corpus.models import TextRevision
from annotator.curation import gold
from annotator.errors import ConflictError
from annotator.jobs.runner import Progress, task
from annotator.jobs.services import queue
from annotator.suggestions import adoption, parser
from annotator.suggestions.embeddings import embedding_of, is_embedded, require_allowed
from annotator.suggestions.models import TrainedModel, TrainingRun
from coref import encoder as encoders
from coref import learning
from coref.document import Document
from coref.downloads import UnavailableError
from coref.encoder import SHIPPED, Embedding
from coref.errors import InputError
from coref.learning.validation import FOLDS
from coref.messages import message
from coref.syntax import Parse


def latest_training(project: Project) -> TrainingRun | None:
    return TrainingRun.objects.filter(project=project).order_by("pk").last()


def shortfall(project: Project) -> str:
    """Returns a message if there are too few gold documents to train on, and else nothing."""
    count = gold.corpus_of(project).count()
    if count >= FOLDS:
        return ""
    return gettext(
        "There is too little gold to learn from. It takes at least %(least)s gold "
        "documents, and this project has %(count)s."
    ) % {"least": FOLDS, "count": count or gettext("none")}


@transaction.atomic
def request_training(*, project: Project, user: User, encoder: str = "") -> TrainingRun:
    require_manager(project, user)
    if encoder:
        require_allowed(encoder, user)
    if reason := shortfall(project):
        raise ConflictError(reason)
    lock_project(project)
    if (last := latest_training(project)) and last.active:
        raise ConflictError(gettext("A model is being trained already. Wait for it, or cancel it."))
    audit.record(project, user, "started_training")
    run = queue(train, TrainingRun(project=project, requested_by=user, encoder=encoder), slow=True)
    run.refresh_from_db()
    return run


@task(TrainingRun, limit=timedelta(hours=12))
def train(run: TrainingRun, progress: Progress) -> None:
    project, language = run.project, run.project.language
    if run.encoder:
        try:  # again, because this machine's folders may not be those of the web server
            require_allowed(run.encoder, run.requested_by)
        except PermissionDenied as error:
            raise InputError(str(error)) from None
    progress.begin(message("stage.reading_gold"))
    documents, revisions = _corpus(project)
    learning.require_enough(documents)
    parses = list(_parses(revisions, language, progress))
    encoder = encoders.pinned(run.encoder) or _shipped_if_available(progress)
    embeddings = _embeddings(revisions, encoder, progress)
    rival = adoption.adopted(project).first()
    document_ids = [revision.document_id for revision in revisions]
    # On texts that it has learnt, the model in use would beat any other.
    rescored = not (rival and adoption.has_learnt(rival, document_ids))
    rival_encoder = rival.encoder if rival and rescored else ""
    rival_embeddings = (
        None if rival_encoder == encoder else _embeddings(revisions, rival_encoder, progress)
    )
    progress.begin(message("stage.scoring"))
    scores = learning.cross_validate(
        documents,
        language,
        in_use=adoption.load_model(rival) if rival and rescored else None,
        parses=parses,
        embeddings=embeddings,
        in_use_embeddings=rival_embeddings,
        progress=progress.advance,
    )
    progress.begin(message("stage.training"))
    model = learning.train(
        documents, language, parses=parses, embeddings=embeddings, progress=progress.advance
    )
    file = model.dumps()
    with progress.finishing():
        lock_project(project)
        trained = TrainedModel.objects.create(
            project=project,
            number=project.trained_models.count() + 1,
            file=file,
            encoder=encoder,
            scores=asdict(scores.new),
            rival=rival,
            rival_scores=rival.scores if rival and not rescored else asdict(scores.in_use),
            rival_rescored=rescored,
            shipped_scores=asdict(scores.shipped),
            created_by=run.requested_by,
        )
        trained.documents.set(document_ids)
        audit.record(project, run.requested_by, "trained", number=trained.number)


def _corpus(project: Project) -> tuple[list[Document], list[TextRevision]]:
    golds = list(gold.loaded(gold.corpus_of(project).order_by("document")))
    documents = [
        replace(
            gold.value_of(one), annotation=project.scheme.as_in_the_paper(one.snapshot.annotation)
        )
        for one in golds
    ]
    return documents, [one.snapshot.revision for one in golds]


def _in_turn(
    revisions: Sequence[TextRevision], progress: Progress
) -> Iterator[tuple[TextRevision, Callable[[float], None]]]:
    """Yields each revision, with a function that reports progress within it."""
    for done, revision in enumerate(revisions):
        progress.advance(done / len(revisions))
        yield revision, lambda share, done=done: progress.advance((done + share) / len(revisions))  # type: ignore[misc]


def _parses(
    revisions: Sequence[TextRevision], language: str, progress: Progress
) -> Iterator[Parse | None]:
    progress.begin(message("stage.parsing_gold"))
    for revision, advance in _in_turn(revisions, progress):
        if parser.needs_stanza(revision.pk, language):
            parser.parse_with_stanza(revision, language, advance)
        yield parser.stored_parse(revision)


def _shipped_if_available(progress: Progress) -> str:
    try:
        if encoders.can_download(SHIPPED):
            progress.begin(message("stage.fetching_encoder"))
        encoders.fetch(SHIPPED, progress.advance)
    except UnavailableError:
        return ""
    return SHIPPED


def _embeddings(
    revisions: Sequence[TextRevision], name: str, progress: Progress
) -> list[Embedding] | None:
    if not name:
        return None
    if not all(is_embedded(revision.pk, name) for revision in revisions):
        progress.begin(message("stage.fetching_encoder"))
        encoders.fetch(name, progress.advance)
    progress.begin(message("stage.embedding_gold"))
    return [embedding_of(one, name, advance) for one, advance in _in_turn(revisions, progress)]
