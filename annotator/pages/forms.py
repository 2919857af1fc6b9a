"""These forms are shared by several pages."""

from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy

from annotator.accounts.models import Role, Workflow
from annotator.pages.language_field import LanguageField
from coref.languages.locales import is_named
from coref.suggesters import SUGGESTERS


class PlainForm(forms.Form):
    template_name = "form.html"

    def __init__(self, **options: Any) -> None:
        super().__init__(label_suffix="", **options)


class ProjectForm(PlainForm):
    name = forms.CharField(
        label=gettext_lazy("Name"), max_length=200, widget=forms.TextInput({"autofocus": True})
    )
    language = LanguageField(
        help_text=gettext_lazy(
            "It sets how sentences are split and which word lists the resolver uses."
        ),
    )
    workflow = forms.ChoiceField(
        label=gettext_lazy("Workflow"),
        choices=Workflow,
        initial=Workflow.values[0],
        widget=forms.RadioSelect,
        help_text=gettext_lazy("You can change this later."),
    )


class SettingsForm(PlainForm):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=200)
    language = LanguageField(
        required=False,
        help_text=gettext_lazy(
            "It can be chosen only once. The texts that are here keep their sentences and mentions."
        ),
    )
    resolver = forms.ChoiceField(
        label=gettext_lazy("Suggestions come from"),
        choices=[
            (name, format_lazy("{} ({})", gettext_lazy(entry.title), name))
            for name, entry in SUGGESTERS.items()
        ],
    )
    guidelines = forms.CharField(
        required=False,
        label=gettext_lazy("This project’s own guidelines"),
        widget=forms.Textarea({"rows": 6}),
        help_text=gettext_lazy("Plain text. The editor shows it above the general guidelines."),
    )
    speakers = forms.BooleanField(
        required=False,
        label=gettext_lazy("Tag speakers"),
        help_text=gettext_lazy("Who says each piece of direct speech, and to whom."),
    )
    dropped_pronouns = forms.BooleanField(
        required=False,
        label=gettext_lazy("Tag dropped pronouns"),
        help_text=gettext_lazy("A mention with no words, where a sentence leaves its actor out."),
    )
    workflow = forms.ChoiceField(
        label=gettext_lazy("Workflow"),
        choices=Workflow,
        help_text=gettext_lazy("A change applies to documents that nobody has begun."),
    )
    unassisted_percent = forms.IntegerField(
        min_value=0,
        max_value=100,
        label=gettext_lazy("Assignments without suggestions, in percent"),
        help_text=gettext_lazy("For new assignments. The agreement page compares the two groups."),
    )
    assigned_only = forms.BooleanField(
        required=False,
        label=gettext_lazy("People tag only what they are assigned"),
        help_text=gettext_lazy("Otherwise any member can begin any document."),
    )
    reviewers_have_last_word = forms.BooleanField(
        required=False,
        label=gettext_lazy("Reviewers have the last word"),
        help_text=gettext_lazy(
            "Otherwise a reviewer’s fixes become gold only once the author agrees."
        ),
    )

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        if is_named(self.initial["language"]):
            del self.fields["language"]

    def clean_language(self) -> str:
        return str(self.cleaned_data["language"] or self.initial["language"])


class MemberForm(PlainForm):
    username = forms.CharField(label=gettext_lazy("Username"), max_length=150)
    role = forms.ChoiceField(label=gettext_lazy("Role"), choices=Role)
    new_account = forms.BooleanField(
        required=False,
        label=gettext_lazy("Create this account"),
        help_text=gettext_lazy("For someone who has no login yet. You get a password to pass on."),
    )


class DescriptionForm(PlainForm):
    source = forms.CharField(label=gettext_lazy("Source"), required=False, max_length=1000)
    genre = forms.CharField(label=gettext_lazy("Genre"), required=False, max_length=200)
    licence = forms.CharField(label=gettext_lazy("Licence"), required=False, max_length=200)


class DocumentForm(DescriptionForm):
    title = forms.CharField(label=gettext_lazy("Title"), max_length=200)
    archived = forms.BooleanField(
        label=gettext_lazy("Archived"),
        required=False,
        help_text=gettext_lazy(
            "Leaves it out of the project’s list and gold file. Nothing is deleted."
        ),
    )


class PasteForm(PlainForm):
    title = forms.CharField(label=gettext_lazy("Title"), max_length=200)
    content = forms.CharField(
        label=gettext_lazy("Text"), strip=False, widget=forms.Textarea({"rows": 9})
    )
