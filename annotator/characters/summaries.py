"""Describes characters by what a person may see of them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Min, Q, QuerySet, Sum

from annotator.accounts.models import Project, User
from annotator.characters.access import appearances_for
from annotator.characters.models import Name
from annotator.corpus.models import Character
from coref.cast.names import key_of
from coref.languages import language_for


@dataclass(frozen=True)
class Summary:
    """`names` are its other names: those that were typed, and then those of the gold.

    `only_in` is the title of its document, if it is in just one.
    """

    character: Character
    type: str
    names: list[str]
    documents: int
    mentions: int
    only_in: str


def ranked(user: User, project: Project, work: int | None = None, query: str = "") -> list[int]:
    """Lists the ids of the characters, the most mentioned first. `query` is part of a name."""
    seen, described = appearances_for(user, project), project.characters.filter(edited=True)
    if work:
        seen, described = seen.filter(document__work=work), described.filter(work=work)
    if query:
        key = " ".join(key_of(query, language_for(project.language))) or query
        named = Name.objects.filter(
            Q(key__contains=key) | Q(written__contains=query), project=project
        )
        typed = [
            one.pk for one in described if any(query in n for n in (one.name, *one.other_names))
        ]
        having = seen.filter(pk__in=named.values("appearance")).values("character")
        seen = seen.filter(Q(character__in=having) | Q(character__in=typed))
        described = described.filter(pk__in=typed)
    counted = seen.values_list("character").annotate(n=Sum("mentions")).order_by("-n", "character")
    unseen = described.filter(merged_into=None).values_list("pk", flat=True)
    return list(dict.fromkeys([*(pk for pk, _mentions in counted), *unseen]))


def summaries(user: User, project: Project, ids: Sequence[int]) -> list[Summary]:
    characters: QuerySet[Character] = project.characters.select_related("work")
    found, seen = characters.in_bulk(ids), appearances_for(user, project).filter(character__in=ids)
    rows = seen.values_list("character").annotate(
        Count("document", distinct=True), Sum("mentions"), Min("document__title")
    )
    counts = {
        pk: (n, mentions, title if n == 1 else "") for pk, n, mentions, title in rows.order_by()
    }
    used: dict[int, Counter[str]] = defaultdict(Counter)
    names = Name.objects.filter(appearance__in=seen).values_list("appearance__character", "written")
    for pk, written, uses in names.annotate(Sum("uses")).order_by("written"):
        used[pk][written] = uses

    def summary(one: Character) -> Summary:
        names = dict.fromkeys([*one.other_names, *dict(used[one.pk].most_common())])
        type_ = project.scheme.in_force(one.type or None)
        label = project.scheme.label(type_) if type_ else ""
        others = [name for name in names if name != one.name]
        return Summary(one, label, others, *counts.get(one.pk, (0, 0, "")))

    return [summary(found[pk]) for pk in ids]
