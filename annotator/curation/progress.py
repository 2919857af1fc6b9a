"""Works out how far a project's work has come.

It counts documents and words, and never mentions.
"""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, Q
from django.utils.translation import gettext_lazy

from annotator.accounts.access import active_members
from annotator.accounts.models import Project, User
from annotator.corpus.models import Document
from annotator.curation.models import Gold
from annotator.layers.access import SUBMITTED_KINDS
from annotator.layers.assignments import with_words
from annotator.layers.models import Assignment, Layer

STAGES = {
    "unassigned": gettext_lazy("Not assigned"),
    "assigned": gettext_lazy("Assigned"),
    "open": gettext_lazy("In progress"),
    "submitted": gettext_lazy("Submitted"),
    "in_review": gettext_lazy("In review"),
    "gold": gettext_lazy("Gold"),
}


@dataclass(frozen=True)
class Person:
    """`waiting` are assigned and not begun, `words` were submitted, `checked` were made gold."""

    username: str
    role: str
    waiting: int
    in_progress: int
    submitted: int
    words: int
    checked: int


@dataclass(frozen=True)
class Progress:
    """`documents` counts those at each of the `STAGES`."""

    documents: dict[str, int]
    people: list[Person]


def gold_counts(user: User) -> dict[int, tuple[int, int]]:
    """Counts the gold documents, and all documents, by the id of each of the user's projects."""
    projects = user.memberships.values("project")
    documents = Document.objects.filter(project__in=projects, archived=False, practice=False)
    is_gold = Q(Exists(Gold.objects.filter(current=True, document=OuterRef("pk"))))
    rows = documents.order_by().values("project")
    counts = rows.annotate(gold=Count("pk", filter=is_gold), total=Count("pk"))
    return {row["project"]: (row["gold"], row["total"]) for row in counts}


def progress(project: Project) -> Progress:
    documents = project.documents.filter(archived=False, practice=False)
    words: dict[int, int] = dict(with_words(documents).values_list("pk", "words"))  # type: ignore[misc]
    here = {"document__in": documents}
    present = active_members(project)
    given = Assignment.objects.filter(user__in=present, **here)
    assigned = set(given.values_list("document", "user"))
    own = Layer.objects.filter(kind__in=SUBMITTED_KINDS, **here)
    own = own.filter(~Q(state=Layer.State.OPEN) | Q(owner__in=present))
    layers = list(own.values_list("document", "owner", "state", "kind"))
    golds = dict(Gold.objects.filter(current=True, **here).values_list("document", "approved_by"))

    personal = {(d, u): state for d, u, state, kind in layers if kind == Layer.Kind.PERSONAL}
    waiting = assigned - personal.keys()
    # A later line overrides an earlier one: a document is submitted when nobody is still to.
    stage = dict.fromkeys(words, "unassigned") | {d: "assigned" for d, _ in assigned}
    stage |= {d: "submitted" for d, *_ in layers}
    stage |= {d: "open" for d, _ in waiting if stage[d] != "assigned"}
    for wanted in (Layer.State.OPEN, Layer.State.IN_REVIEW):
        stage |= {d: wanted.value for d, _, state, _ in layers if state == wanted}
    stage |= dict.fromkeys(golds, "gold")

    counts: Counter[tuple[int, str]] = Counter((user, "waiting") for _, user in waiting)
    counts.update((user, "checked") for user in golds.values())
    for (document, user), state in personal.items():
        done = {"submitted": 1, "words": words[document]}
        for name, n in ({"in_progress": 1} if state == Layer.State.OPEN else done).items():
            counts[user, name] += n
    names = ("waiting", "in_progress", "submitted", "words", "checked")
    people = [
        Person(member.user.username, member.role, *(counts[member.user_id, n] for n in names))
        for member in project.memberships.select_related("user")
    ]
    at = Counter(stage.values())
    return Progress({name: at[name] for name in STAGES}, people)
