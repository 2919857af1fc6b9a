"""Does a small import or export at once, and queues a large one."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from tempfile import TemporaryFile

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.accounts.access import require_manager, require_reviewer
from annotator.accounts.models import Project, User
from annotator.corpus import stored
from annotator.errors import ConflictError
from annotator.exchange import exports, sizes, spools, tasks, uploads
from annotator.exchange.exports import Export
from annotator.exchange.imports import import_sources
from annotator.exchange.models import ExportRun, ImportRun
from annotator.exchange.options import Options
from annotator.exchange.reports import Report, report_of
from annotator.exchange.uploads import Given, Source
from annotator.jobs import expiry
from annotator.jobs.models import Run
from annotator.jobs.parts import joined_parts, write_parts
from annotator.jobs.services import queue, queue_again
from annotator.jobs.turns import Turns
from coref import formats
from coref.corrections.artifacts import Sort
from coref.messages import message

_NAMES_SHOWN = 3


def start_import(
    *, project: Project, user: User, sources: Sequence[Given], options: Options
) -> Report | ImportRun:
    require_manager(project, user)
    destination = options.destination(project)
    if sizes.is_slow_to_read(sources):
        return queue_import(project=project, user=user, sources=sources, options=options)
    read = list(uploads.read_sources(sources, project))
    if sizes.is_slow_to_add(read):
        return queue_import(project=project, user=user, sources=read, options=options)
    return import_sources(
        project=project,
        user=user,
        sources=read,
        described=options.described,
        clean=options.clean,
        chapters=options.chapters,
        destination=destination,
    )


def queue_import(
    *,
    project: Project,
    user: User,
    sources: Sequence[Given],
    options: Options,
    preview: str = ImportRun.Preview.NEVER,
) -> ImportRun:
    require_manager(project, user)
    options.destination(project)
    expiry.clear_oldest()
    # Its files take several transactions to store, and until then it stands as failed.
    run = ImportRun.objects.create(
        project=project,
        requested_by=user,
        temporary=True,
        name=_name_of(sources),
        options=stored.dump(Options, options),
        preview=preview,
        state=Run.State.FAILED,
        failure=message("failure.upload"),
        finished_at=timezone.now(),
    )
    with TemporaryFile() as stream:
        spools.write_sources(stream, sources)
        create = partial(run.temporary_parts.create, file=ImportRun.File.UPLOAD)
        write_parts(stream, create, Turns().take)
    run.file = ImportRun.File.UPLOAD
    run.state, run.failure, run.finished_at = Run.State.QUEUED, None, None
    queue(tasks.bring_in, run, slow=True).refresh_from_db()
    return run


def _name_of(sources: Sequence[Given]) -> str:
    paths = (one.name if isinstance(one, Source) else one.path for one in sources)
    names = list(dict.fromkeys(path.removeprefix("https://").partition("/")[0] for path in paths))
    return ", ".join(names[:_NAMES_SHOWN] + ["…"] * (len(names) > _NAMES_SHOWN))


def previewed(run: ImportRun) -> list[formats.ImportResult]:
    """Gives what an import that awaits confirmation has read."""
    if not can_go_on(run):
        raise ConflictError(_("The files of this import are no longer kept. Add them again."))
    with joined_parts(tasks.parts_of(run)) as stream:
        return list(uploads.only_read(spools.read_sources(stream)))


def can_go_on(run: ImportRun) -> bool:
    has_stopped = run.state in (Run.State.FAILED, Run.State.CANCELLED)
    return (has_stopped or run.awaits_confirmation) and tasks.parts_of(run).exists()


@transaction.atomic
def go_on(*, run: ImportRun, clean: Collection[Sort] = (), chapters: bool = False) -> None:
    """Confirms a preview with these choices, or resumes a stopped import where it stopped.

    It does nothing to an import that is under way or has finished.
    """
    run.refresh_from_db(from_queryset=ImportRun.objects.select_for_update())
    if not can_go_on(run):
        return
    if run.awaits_confirmation:
        options = replace(stored.load(Options, run.options), clean=tuple(clean), chapters=chapters)
        run.options, run.preview = stored.dump(Options, options), ImportRun.Preview.NEVER
        run.save(update_fields=("options", "preview"))
    queue_again(run)


def report_on(run: ImportRun) -> Report:
    """Says what has been added so far."""
    return report_of(tasks.steps_of(run), run.notes, whole=run.state == Run.State.DONE)


def start_export(*, project: Project, user: User, scope: str, to: str) -> Export | ExportRun:
    if is_large(project, user, scope):
        return queue_export(project=project, user=user, scope=scope, to=to)
    return exports.export_scope(project, user, scope, to, exports.Contents())


def is_large(project: Project, user: User, scope: str) -> bool:
    return sizes.is_slow_to_export(*exports.size_of(project, user, scope))


def queue_export(*, project: Project, user: User, scope: str, to: str) -> ExportRun:
    if scope != ExportRun.Scope.CAST:
        require_reviewer(project, user)
        formats.writable(to)
    expiry.clear_oldest()
    run = ExportRun(project=project, requested_by=user, temporary=True, scope=scope, format=to)
    queue(tasks.write_out, run, slow=True).refresh_from_db()
    return run


def export_under_way(*, project: Project, user: User, scope: str, to: str) -> ExportRun | None:
    same = ExportRun.objects.filter(project=project, requested_by=user, scope=scope, format=to)
    return same.filter(state__in=Run.ACTIVE).first()
