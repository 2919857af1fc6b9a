"""Scores every suggester that a project has on its own gold, from the raw text."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from typing import TypedDict

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from annotator.accounts.access import require_manager
from annotator.accounts.models import Project, User
from annotator.accounts.services import lock_project
from annotator.curation import gold
from annotator.curation.models import Gold
from annotator.errors import ConflictError
from annotator.jobs.runner import Progress, task
from annotator.jobs.services import queue
from annotator.suggestions import adoption, outside, parser
from annotator.suggestions.embeddings import embedding_of
from annotator.suggestions.models import ComparisonRun, OutsideAnnotation, TrainedModel
from coref import encoder
from coref.document import Document
from coref.encoder import SHIPPED
from coref.messages import message
from coref.metrics import Tally, compare
from coref.suggesters import DEFAULT, SUGGESTERS
from coref.suggesters.resolution import resolve
from coref.suggestions import Options
from coref.suggestions.model import Model

MOST_DOCUMENTS = 30


class Row(TypedDict):
    """A suggester's F1 of exact spans, and its CoNLL F1 with and without singletons."""

    suggester: str
    mentions: float
    conll: float
    conll_without_singletons: float


class Table(TypedDict):
    """Suggesters that were scored on the same `documents`, the best first."""

    documents: int
    rows: list[Row]


def latest_comparison(project: Project) -> ComparisonRun | None:
    return ComparisonRun.objects.filter(project=project).order_by("pk").last()


def compared(project: Project) -> list[int]:
    """Gives the ids of the latest gold, and first of that which has outside suggestions."""
    has_outside = Exists(OutsideAnnotation.objects.filter(document=OuterRef("document")))
    ranked = gold.corpus_of(project).alias(outside=has_outside).order_by("-outside", "-pk")
    return list(ranked.values_list("pk", flat=True)[:MOST_DOCUMENTS])


@transaction.atomic
def request_comparison(*, project: Project, user: User) -> ComparisonRun:
    require_manager(project, user)
    if not gold.corpus_of(project).exists():
        raise ConflictError(_("There is no gold to score them on. Approve a document first."))
    lock_project(project)
    run = latest_comparison(project)
    if not (run and run.active):
        run = queue(score_all, ComparisonRun(project=project, requested_by=user), slow=True)
    run.refresh_from_db()
    return run


@task(ComparisonRun, limit=timedelta(hours=6))
def score_all(run: ComparisonRun, progress: Progress) -> None:
    progress.begin(message("stage.comparing"))
    chosen = compared(run.project)
    trained = adoption.adopted(run.project).first() or run.project.trained_models.first()
    model = adoption.load_model(trained)
    scores: dict[str, dict[int, tuple[Tally, Tally]]] = defaultdict(dict)
    for done, found in enumerate(gold.loaded(Gold.objects.filter(pk__in=chosen))):
        key = gold.value_of(found)
        for name, response in _responses(found, key, trained, model):
            progress.advance(done / len(chosen))
            scores[name][found.pk] = (
                compare(key, response),
                compare(key, response, singletons=False),
            )
    with progress.finishing():
        ComparisonRun.objects.filter(pk=run.pk).update(tables=_tables(scores))


def _responses(
    found: Gold, key: Document, trained: TrainedModel | None, model: Model
) -> Iterator[tuple[str, Document]]:
    """Yields what each suggester makes of the text. A model that has learnt it is left out."""
    revision = found.snapshot.revision
    for one in outside.available(revision.document):
        yield one.kind, replace(key, annotation=outside.annotation_of(one, revision.pk))
    vectors = (
        [embedding_of(revision, SHIPPED, lambda done: None)]
        if encoder.is_installed(SHIPPED)
        else []
    )
    parse = parser.stored_parse(revision)
    wanted = [(name, name, Model()) for name, one in SUGGESTERS.items() if not one.required_part]
    if trained and not adoption.has_learnt(trained, [found.document_id]):
        usable = (n for n, one in SUGGESTERS.items() if n == DEFAULT or one.required_part)
        wanted += [(adoption.suggester_name(name, trained), name, model) for name in usable]
    for shown, name, used in wanted:
        yield shown, resolve(key, name, Options(used, finds_mentions=True), parse, vectors)[0]


def _tables(scores: dict[str, dict[int, tuple[Tally, Tally]]]) -> list[Table]:
    """Makes a table for each set of documents that some suggester has, with all that have them."""
    tables = []
    for documents in sorted({frozenset(own) for own in scores.values()}, key=len, reverse=True):
        rows = []
        for name, own in scores.items():
            if documents <= own.keys():
                whole, linked = (sum((own[pk][n] for pk in documents), Tally()) for n in (0, 1))
                rows.append(
                    Row(
                        suggester=name,
                        mentions=whole.score("mentions").f1,
                        conll=whole.conll,
                        conll_without_singletons=linked.conll,
                    )
                )
        tables.append(Table(documents=len(documents), rows=sorted(rows, key=lambda r: -r["conll"])))
    return tables
