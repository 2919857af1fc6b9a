"""A project with many members and documents. Import it once Django is set up."""

from dataclasses import dataclass, replace

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max, Model

from annotator.accounts import services as accounts
from annotator.accounts.models import AuditEntry, Project, Role, User
from annotator.corpus.models import Character, Document, TextRevision
from annotator.corpus.services import store_document
from annotator.curation import adjudications, disputes
from annotator.curation import reviews as curation
from annotator.curation.models import Review
from annotator.jobs.runner import perform
from annotator.layers import assignments, operations, services
from annotator.layers.models import Layer
from annotator.releases.services import USUAL, request_release
from benchmarks.corpus import joined
from coref.annotation import Annotation, Entity
from coref.messages import verbatim

MENTIONS_EACH = 100


@dataclass(frozen=True)
class Team:
    project: Project
    manager: User
    reviewer: User
    annotators: list[User]

    @classmethod
    def of(cls, size: int) -> "Team":
        manager = User.objects.create_user("manager", is_staff=True)
        project = accounts.create_project(user=manager, name="Benchmark", language="hi")

        def member(name: str, role: Role) -> User:
            user = User.objects.create_user(name)
            accounts.set_role(project=project, user=manager, username=name, role=role)
            return user

        annotators = [member(f"annotator{n}", Role.ANNOTATOR) for n in range(size)]
        return cls(project, manager, member("reviewer", Role.REVIEWER), annotators)

    def add_text(self, number: int, mentions: int) -> tuple[TextRevision, Annotation]:
        """A stretch of the Hindi corpus with at least that many mentions, and its gold."""
        value = replace(joined("hi", mentions, number), name=f"Text {number}")
        value.metadata.update(genre=("news", "story")[number % 2])
        revision = store_document(project=self.project, user=self.manager, value=value)
        return revision, value.annotation

    @transaction.atomic
    def add_work(self, documents: int) -> None:
        """Of ten, six are verified. One each is a hard case, in review, begun, and done twice."""
        for number in range(documents):
            stage, author = number % 10, self.annotators[number % 7]
            if stage == 9:
                document = self.add_pair(number, author, self.annotators[-1 - number % 3])
                if number % 20 == 9:
                    adjudications.start(document=document, user=self.reviewer)
                continue
            revision, gold = self.add_text(number, MENTIONS_EACH)
            assignments.assign(
                document=revision.document, user=self.manager, usernames=[author.username]
            )
            disputed = stage in (0, 6)
            layer = tagged(revision, author, differing(gold) if disputed else gold)
            if stage == 8:
                continue
            services.submit(layer=layer, user=author, version=layer.version)
            review = curation.start_review(layer=layer, user=self.reviewer)
            if stage != 7:
                self._verify(review, gold, hard=stage == 6)

    def add_pair(self, number: int, *authors: User) -> Document:
        """A text that two people have submitted, and differ about."""
        revision, gold = self.add_text(number, MENTIONS_EACH)
        names = [author.username for author in authors]
        assignments.assign(document=revision.document, user=self.manager, usernames=names)
        for author, work in zip(authors, (gold, differing(gold)), strict=True):
            layer = tagged(revision, author, work)
            services.submit(layer=layer, user=author, version=layer.version)
        return revision.document

    def add_products(self) -> None:
        """A release, and the row of a model: no page reads a model's file."""
        asked = USUAL | {"version": "1", "licence": "None", "description": ""}
        perform(request_release(project=self.project, user=self.manager, **asked).pk)
        scores = dict.fromkeys(("mentions", "links", "bart", "end_to_end"), 0.0)
        model = self.project.trained_models.create(
            number=1, file=b"{}", scores=scores, rival_scores=scores, created_by=self.manager
        )
        model.documents.set(self.project.documents.all())

    def _verify(self, review: Review, gold: Annotation, *, hard: bool) -> None:
        """Corrects the layer to the gold. The author accepts each fix, or asks the team."""
        operations.replace_all(
            layer=review.layer,
            user=self.reviewer,
            annotation=gold,
            origin="typed",
            summary=verbatim(""),
        )
        seen = {"review": review, "user": self.reviewer, "version": review.layer.version}
        curation.set_verdicts(mentions=gold.mention, **seen)
        curation.approve(**seen)
        for number, dispute in enumerate(review.disputes.all()):
            answer = disputes.put_to_team if hard and number == 0 else disputes.accept
            answer(dispute=dispute, user=review.author, version=dispute.version, note="यही है")


def tagged(revision: TextRevision, user: User, annotation: Annotation) -> Layer:
    return services.create_filled(
        revision=revision, user=user, kind="personal", annotation=annotation, origin="typed"
    )


def differing(annotation: Annotation) -> Annotation:
    """Every tenth mention that can be is taken out of its entity."""
    canonical = {entity.canonical for entity in annotation.entities}
    alone = {m.id for m in annotation.mentions[::10]} - canonical
    return Annotation.of(
        (replace(m, entity=m.id) if m.id in alone else m for m in annotation.mentions),
        (*annotation.entities, *(Entity(key, key, "PERSON") for key in alone)),
    )


@transaction.atomic
def multiply(times: int) -> None:
    """Copies every document with all that hangs on it. In SQL that takes seconds, not hours."""
    models = [*_hanging_on(Document), AuditEntry]
    last = {m: m._base_manager.aggregate(last=Max("pk"))["last"] or 0 for m in models}
    quoted = connection.ops.quote_name
    with connection.cursor() as cursor:
        for model in models:
            table, key = quoted(model._meta.db_table), quoted(model._meta.pk.column)
            steps = {
                quoted(field.column): last.get(model if field.primary_key else field.related_model)
                for field in model._meta.local_concrete_fields
            }
            for copy in range(1, times):
                values = {name: f"{name} + {copy * n}" if n else name for name, n in steps.items()}
                if model is Character:  # whose key is unique in its project
                    values[quoted("key")] += f" || '.' || ({values[key]})"
                cursor.execute(
                    f"INSERT INTO {table} ({', '.join(steps)}) "
                    f"SELECT {', '.join(values.values())} FROM {table} "
                    f"WHERE {key} <= {last[model]}"
                )
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _hanging_on(root: type[Model]) -> list[type[Model]]:
    found = [root]
    for model in found:
        found += [
            other
            for other in apps.get_models(include_auto_created=True)
            if other not in found
            and any(field.related_model is model for field in other._meta.concrete_fields)
        ]
    return [model for model in found if model._base_manager.exists()]
