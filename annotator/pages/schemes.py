"""These pages let a manager change a project's entity types and attributes."""

from dataclasses import asdict
from typing import Any

import regex
from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from annotator.accounts.access import project_for, require_manager
from annotator.accounts.models import Project
from annotator.pages.base import Request, refusals_on, submitted
from annotator.pages.forms import PlainForm
from annotator.schemes import attributes, types
from annotator.schemes.storing import LONGEST_WORD
from coref.annotation.entity_types import ACTOR_TYPES
from coref.annotation.scheme import Form, Holder, Scheme
from coref.messages.terms import type_title

_NONE = ("", gettext_lazy("None"))


class TypeForm(PlainForm):
    label = forms.CharField(label=gettext_lazy("Name"), max_length=LONGEST_WORD)
    key = forms.ChoiceField(label=gettext_lazy("Key"), required=False)
    colour = forms.ChoiceField(
        label=gettext_lazy("Colour"), required=False, choices=[_NONE, *types.COLOURS.items()]
    )
    like = forms.TypedChoiceField(
        label=gettext_lazy("For suggestions, it is like"),
        required=False,
        empty_value=None,
        choices=[_NONE, *((name, lazy(type_title, str)(name)) for name in ACTOR_TYPES)],
        help_text=gettext_lazy("For animals or things that act in a story, choose Person."),
    )

    def __init__(self, scheme: Scheme, name: str, **options: Any) -> None:
        super().__init__(**options)
        taken = {one.key for one in scheme.types if one.name != name}
        free = [(key, key.replace("+", " ")) for key in types.KEYS if key not in taken]
        self.fields["key"].choices = [*free, _NONE]  # type: ignore[attr-defined]
        if free and (name not in scheme.type or scheme.type[name].retired):
            self.initial["key"] = free[0][0]


class RetirementForm(PlainForm):
    fate = forms.ChoiceField(
        label=gettext_lazy("What becomes of its entities?"), widget=forms.RadioSelect
    )

    def __init__(self, scheme: Scheme, name: str, **options: Any) -> None:
        super().__init__(**options)
        self.fields["fate"].choices = [  # type: ignore[attr-defined]
            (types.KEEP, _("They keep this type")),
            *(
                (
                    f"{types.REPLACE} {other}",
                    _("They become %(type)s") % {"type": scheme.title(other)},
                )
                for other in scheme.offered
                if other != name
            ),
            (types.UNTYPE, _("They have no type")),
        ]


class AttributeForm(PlainForm):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=LONGEST_WORD)
    of = forms.ChoiceField(
        label=gettext_lazy("It describes"),
        choices=[
            (Holder.ENTITY.value, gettext_lazy("An entity")),
            (Holder.MENTION.value, gettext_lazy("A mention")),
        ],
    )
    form = forms.ChoiceField(
        label=gettext_lazy("Its value is"),
        choices=[
            (Form.CHOICE.value, gettext_lazy("A choice")),
            (Form.YES_NO.value, gettext_lazy("Yes or no")),
            (Form.TEXT.value, gettext_lazy("Text")),
        ],
    )
    choices = forms.CharField(
        label=gettext_lazy("Values to choose from"),
        required=False,
        widget=forms.Textarea({"rows": 4}),
        help_text=gettext_lazy("For a choice: one on each line."),
    )

    def clean_choices(self) -> list[str]:
        given = regex.split(r"[\n,]", self.cleaned_data["choices"])
        is_choice = self.cleaned_data.get("form") == Form.CHOICE
        return [value for value in given if value.strip() and is_choice]


def _managed(request: Request, pk: int) -> Project:
    project = project_for(request.user, pk)
    require_manager(project, request.user)
    return project


@require_safe
def show(request: Request, pk: int) -> HttpResponse:
    project = _managed(request, pk)
    scheme, uses = project.scheme, types.uses(project, request.user)
    listed = [(one, uses.get(one.name)) for one in scheme.types]
    context = {
        "project": project,
        "types": [(one, use) for one, use in listed if use or not one.replaced],
        "unlisted": [(name, use) for name, use in uses.items() if name not in scheme.type],
        "ready_made": [one for one in attributes.READY_MADE if one.name not in scheme.attribute],
    }
    return render(request, "schemes/show.html", context)


def edit_type(request: Request, pk: int) -> HttpResponse:
    """Adds a type, or with `?name=` changes or adopts that one."""
    project, name = _managed(request, pk), request.GET.get("name", "")
    old = project.scheme.type.get(name)
    initial = asdict(old) if old else {"label": name}
    form = TypeForm(project.scheme, name, initial=initial, **submitted(request))
    if form.is_valid():
        with refusals_on(form):
            service = types.change if old else types.add
            service(project=project, user=request.user, name=name, **form.cleaned_data)
            return redirect("scheme", pk)
    title = (
        _("Change the type %(type)s") % {"type": type_title(old.label)} if old else _("Add a type")
    )
    return render(request, "schemes/edit.html", {"project": project, "form": form, "title": title})


def retire_type(request: Request, pk: int) -> HttpResponse:
    project, name = _managed(request, pk), request.GET.get("name", "")
    scheme, use = project.scheme, types.uses(project, request.user).get(name)
    if name not in scheme.type and not use:
        raise Http404
    form = RetirementForm(scheme, name, **submitted(request))
    if form.is_valid():
        entities, _space, successor = form.cleaned_data["fate"].partition(" ")
        with refusals_on(form):
            chosen = {"name": name, "entities": entities, "successor": successor or None}
            types.retire(project=project, user=request.user, **chosen)
            return redirect("scheme", pk)
    context = {"project": project, "form": form, "label": scheme.title(name), "use": use}
    return render(request, "schemes/retire.html", context)


def edit_attribute(request: Request, pk: int) -> HttpResponse:
    """Adds an attribute, or with `?name=` changes that one."""
    project = _managed(request, pk)
    old = project.scheme.attribute.get(request.GET.get("name", ""))
    initial = asdict(old) | {"choices": "\n".join(old.choices)} if old else {}
    form = AttributeForm(initial=initial, **submitted(request))
    form.fields["name"].disabled = form.fields["of"].disabled = old is not None
    if form.is_valid():
        with refusals_on(form):
            attributes.define(project=project, user=request.user, **form.cleaned_data)
            return redirect("scheme", pk)
    title = _("Change the attribute") if old else _("Add an attribute")
    return render(request, "schemes/edit.html", {"project": project, "form": form, "title": title})


@require_POST
def retire_attribute(request: Request, pk: int) -> HttpResponse:
    name = request.POST.get("name", "")
    attributes.retire(project=project_for(request.user, pk), user=request.user, name=name)
    return redirect("scheme", pk)


routes = [
    path("projects/<int:pk>/scheme/", show, name="scheme"),
    path("projects/<int:pk>/scheme/type/", edit_type, name="edit-type"),
    path("projects/<int:pk>/scheme/type/retire/", retire_type, name="retire-type"),
    path("projects/<int:pk>/scheme/attribute/", edit_attribute, name="edit-attribute"),
    path("projects/<int:pk>/scheme/attribute/retire/", retire_attribute, name="retire-attribute"),
]
