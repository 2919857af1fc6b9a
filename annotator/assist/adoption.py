"""Which model a project uses, and which one a layer may."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.http import content_disposition_header

from annotator.accounts.access import projects_of, require_manager
from annotator.accounts.models import Project, User
from annotator.assist.models import TrainedModel
from annotator.corpus.copies import copies_among, sketches_of
from annotator.errors import ConflictError
from annotator.layers.models import Layer
from coref.learning import Model
from coref.resolvers import DEFAULT, RESOLVERS

_INDEPENDENT = (Layer.Kind.PERSONAL, Layer.Kind.PRACTICE)


class Choice(NamedTuple):
    """`notes` tell the layer's owner why these are not the project's usual ones."""

    resolver: str
    model: TrainedModel | None
    notes: list[str]


def model_for(user: User, pk: int) -> TrainedModel:
    """Only for a manager, because a model holds words of the gold. An outsider gets 404."""
    model = get_object_or_404(TrainedModel.objects.filter(project__in=projects_of(user)), pk=pk)
    require_manager(model.project, user)
    return model


def adopted(project: Project) -> QuerySet[TrainedModel]:
    """The one in use comes first."""
    return project.trained_models.exclude(adopted_at=None).order_by("-adopted_at")


def value_of(model: TrainedModel | None) -> Model | None:
    return Model.loads(bytes(model.file)) if model else None


def download(model: TrainedModel) -> HttpResponse:
    name = f"paatra-{model.project.language}-model-{model.number}.json"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(bytes(model.file), content_type="application/json", headers=headers)


def require_usable(project: Project, resolver: str) -> None:
    if resolver in RESOLVERS and RESOLVERS[resolver].needs_training and not adopted(project):
        raise ConflictError(
            f"The resolver {resolver} needs a model that was trained on this project’s gold. "
            "A manager can train and adopt one under Training."
        )


def has_learnt(model: TrainedModel, documents: Iterable[int]) -> bool:
    """Says whether the model was trained on the text of any of the documents, in any copy."""
    return any(copies_among(sketches_of(model.documents.all()), sketches_of(documents)).values())


def choose_for(layer: Layer) -> Choice:
    """A model that has learnt a text's gold would give it away, on any copy of that text."""
    project = layer.document.project
    models = adopted(project)
    in_use = models.first()
    if in_use is None:
        require_usable(project, project.resolver)
    if in_use is None or layer.kind not in _INDEPENDENT:
        return Choice(project.resolver, in_use, [])
    model = next((one for one in models if not has_learnt(one, [layer.document_id])), None)
    if model == in_use:
        return Choice(project.resolver, model, [])
    lacks_tree = model is None and RESOLVERS[project.resolver].needs_training
    note = (
        "The model in use was trained on this text’s gold, so these come from "
        f"{model or 'the shipped model'}{f', with {DEFAULT}' if lacks_tree else ''}."
    )
    return Choice(DEFAULT if lacks_tree else project.resolver, model, [note])


def adopt(*, model: TrainedModel, user: User) -> None:
    require_manager(model.project, user)
    model.adopted_at = timezone.now()
    model.save(update_fields=("adopted_at",))


@transaction.atomic
def go_back(*, model: TrainedModel, user: User) -> None:
    """Stops using the model. The one that was adopted before it serves again."""
    project = model.project
    require_manager(project, user)
    if adopted(project).first() != model:
        raise ConflictError(f"Model {model.number} is not the one in use.")
    if RESOLVERS[project.resolver].needs_training and adopted(project).count() == 1:
        raise ConflictError(
            f"The project’s resolver, {project.resolver}, cannot use the shipped model. "
            "Choose another under Settings first."
        )
    model.adopted_at = None
    model.save(update_fields=("adopted_at",))
