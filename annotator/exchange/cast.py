"""Describes characters as an imported cast table does."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from annotator.accounts.models import Project
from annotator.accounts.services import lock_project
from annotator.characters.models import Name
from annotator.corpus.models import Character
from coref.formats.io.cast import CastRow
from coref.formats.notes import Notes, quoted


def describe_characters(
    project: Project, rows: Sequence[CastRow], tied: Collection[str], notes: Notes
) -> int:
    """Returns how many were changed. What a reviewer has described or merged stays as it is.

    A character that the project lacks is added if the table describes it, or if it is `tied` to
    work that is not gold yet.
    """
    lock_project(project)
    keys = [row.key for row in rows]
    known = {c.key: c for c in project.characters.filter(key__in=keys).select_related("work")}
    used: dict[int, set[str]] = {one.pk: set() for one in known.values()}
    names = Name.objects.filter(appearance__character__in=list(used))
    for pk, written in names.values_list("appearance__character", "written").distinct():
        used[pk].add(written)
    changed = 0
    for given in rows:
        one = known.get(given.key) or Character(project=project, key=given.key)
        in_gold = used.get(one.pk, set())
        others = tuple(n for n in given.other_names if n in one.other_names or n not in in_gold)
        row = replace(given, other_names=others, type=project.scheme.name_of(given.type) or "")
        if _says_the_same(row, one) or not (one.pk or row.is_described or row.key in tied):
            continue
        if one.edited or one.merged_into_id:
            notes.add(_("A character kept its own description, not the file’s"), quoted(one.name))
            continue
        # Blind people see an edited character, so one that only repeats the gold is not made so.
        one.edited = row.is_described or bool(in_gold and (others or row.name not in in_gold))
        _fill(one, row)
        changed += 1
    return changed


def _says_the_same(row: CastRow, one: Character) -> bool:
    return (
        (row.name, row.type, row.work) == (one.name, one.type, one.work.title if one.work else "")
        and (row.description, row.identifier) == (one.description, one.identifier)
        and set(row.other_names) == set(one.other_names)
        and (one.edited or not row.is_described)
    )


def _fill(one: Character, row: CastRow) -> None:
    one.name, one.other_names, one.type = row.name, list(row.other_names), row.type
    one.description, one.identifier = row.description, row.identifier
    works = one.project.works
    if not row.work:
        one.work = None
    elif not (one.work and one.work.title == row.work):
        one.work = works.filter(title=row.work).first() or works.create(title=row.work)
    one.save()
