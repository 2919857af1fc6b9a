"""Queues a release, and reads its zip."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from annotator.accounts.access import require_manager
from annotator.accounts.models import Project, User
from annotator.accounts.services import lock_project
from annotator.curation.gold import corpus_of, held_in
from annotator.errors import ConflictError
from annotator.jobs import parts
from annotator.jobs.services import queue
from annotator.releases.models import Release, ReleaseRun
from annotator.releases.tasks import NO_GOLD, build
from coref.errors import InputError

LARGEST_SEED = 2**31 - 1
USUAL: dict[str, Any] = {
    "formats": ["corefud", "json"],
    "dev": 10,
    "test": 10,
    "seed": 0,
    "pseudonyms": False,
}

_VERSION = re.compile(r"[0-9A-Za-z]([0-9A-Za-z._-]{0,38}[0-9A-Za-z])?")


def latest_run(project: Project) -> ReleaseRun | None:
    return ReleaseRun.objects.filter(project=project).order_by("pk").last()


def suggested(project: Project) -> dict[str, Any]:
    """Returns what was asked for last time, with the next version."""
    run, release = latest_run(project), project.releases.only("version", "project").first()
    asked = {name: getattr(run, name) for name in (*USUAL, "licence", "description") if run}
    last_number = re.compile(r"\d+(?=\D*$)")
    version = last_number.sub(lambda n: str(int(n[0]) + 1), release.version) if release else "1.0"
    return USUAL | asked | {"version": version}


@transaction.atomic
def request_release(
    *,
    project: Project,
    user: User,
    version: str,
    licence: str,
    description: str,
    formats: Sequence[str],
    dev: int,
    test: int,
    seed: int,
    pseudonyms: bool,
) -> ReleaseRun:
    """Queues a release. It will hold the gold as that is when the job starts."""
    require_manager(project, user)
    if not _VERSION.fullmatch(version):
        raise InputError(
            _("A version is like 1.0 or 2026-spring: letters and digits, with . _ or -.")
        )
    if dev + test > 100:
        raise InputError(
            _("Dev and test come to %(percent)s%%, and can be at most 100%%.")
            % {"percent": dev + test}
        )
    lock_project(project)
    if (last := latest_run(project)) and last.active:
        raise ConflictError(_("A release is being made already. Wait for it, or cancel it."))
    if project.releases.filter(version__iexact=version).exists():
        raise ConflictError(
            _("Version %(version)s is released, and cannot change. Choose another.")
            % {"version": version}
        )
    if held := list(held_in(project).values_list("document__title", flat=True)[:10]):
        raise ConflictError(
            _("A correction took mentions out of the gold of: %(titles)s. Decide about them first.")
            % {"titles": ", ".join(held)}
        )
    if not corpus_of(project).exists():
        raise ConflictError(str(NO_GOLD))
    run = ReleaseRun(
        project=project,
        requested_by=user,
        version=version,
        licence=licence,
        description=description,
        formats=list(dict.fromkeys(formats)),
        dev=dev,
        test=test,
        seed=seed,
        pseudonyms=pseudonyms,
    )
    queue(build, run, slow=True).refresh_from_db()
    return run


def read_parts(release: Release) -> Iterator[bytes]:
    return parts.read_parts(release.parts)
