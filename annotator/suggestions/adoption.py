"""Which model a project uses, and which one a layer may."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext

from annotator.accounts import audit
from annotator.accounts.access import projects_of, require_manager
from annotator.accounts.models import Project, User
from annotator.corpus.copies import copies_among, sketches_of
from annotator.errors import ConflictError
from annotator.layers.models import Layer
from annotator.suggestions.models import TrainedModel
from coref.messages import Message, message
from coref.suggesters import DEFAULT, PARTS, SUGGESTERS
from coref.suggestions.model import Model

_INDEPENDENT = (Layer.Kind.PERSONAL, Layer.Kind.PRACTICE)


class Choice(NamedTuple):
    """A layer's suggester and model. `notes` say why, if they are not the project's own."""

    resolver: str
    model: TrainedModel | None
    notes: list[Message]


def model_for(user: User, pk: int) -> TrainedModel:
    """Loads a model for a manager only, as it holds words of the gold. An outsider gets 404."""
    model = get_object_or_404(TrainedModel.objects.filter(project__in=projects_of(user)), pk=pk)
    require_manager(model.project, user)
    return model


def adopted(project: Project) -> QuerySet[TrainedModel]:
    """Returns the adopted models, with the one in use first."""
    return project.trained_models.exclude(adopted_at=None).order_by("-adopted_at")


def load_model(model: TrainedModel | None) -> Model:
    return Model.loads(bytes(model.file), PARTS) if model else Model()


def suggester_name(resolver: str, model: TrainedModel | None) -> str:
    """Names a suggester in provenance."""
    return f"{resolver}, {model}" if model else resolver


def require_usable(project: Project, resolver: str) -> None:
    if resolver in SUGGESTERS and SUGGESTERS[resolver].required_part and not adopted(project):
        raise ConflictError(
            gettext(
                "The resolver %(resolver)s needs a model that was trained on this project’s gold. "
                "A manager can train and adopt one under Training."
            )
            % {"resolver": resolver}
        )


def has_learnt(model: TrainedModel, documents: Iterable[int]) -> bool:
    """Says whether the model was trained on the text of any of the documents, in any copy."""
    return any(copies_among(sketches_of(model.documents.all()), sketches_of(documents)).values())


def choose_for(layer: Layer) -> Choice:
    """Chooses a layer's model. Blind work never gets one that has learnt its text's gold."""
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
    if model:
        return Choice(project.resolver, model, [message("note.earlier_model", number=model.number)])
    if SUGGESTERS[project.resolver].required_part:
        return Choice(DEFAULT, None, [message("note.shipped_resolver", resolver=DEFAULT)])
    return Choice(project.resolver, None, [message("note.shipped_model")])


@transaction.atomic
def adopt(*, model: TrainedModel, user: User) -> None:
    require_manager(model.project, user)
    model.adopted_at = timezone.now()
    model.save(update_fields=("adopted_at",))
    audit.record(model.project, user, "adopted", number=model.number)


@transaction.atomic
def go_back(*, model: TrainedModel, user: User) -> None:
    """Stops using the model. The one that was adopted before it serves again."""
    project = model.project
    require_manager(project, user)
    if adopted(project).first() != model:
        raise ConflictError(
            gettext("Model %(number)s is not the one in use.") % {"number": model.number}
        )
    if SUGGESTERS[project.resolver].required_part and adopted(project).count() == 1:
        raise ConflictError(
            gettext(
                "The project’s resolver, %(resolver)s, cannot use the shipped model. "
                "Choose another under Settings first."
            )
            % {"resolver": project.resolver}
        )
    model.adopted_at = None
    model.save(update_fields=("adopted_at",))
    audit.record(project, user, "went_back_from", number=model.number)
