"""The commands that mark direct speech, and say who speaks to whom."""

from dataclasses import dataclass, replace
from typing import Literal

from coref.annotation import Spans, Speech
from coref.editing.draft import Draft, NewId, Scope
from coref.errors import InputError
from coref.translation import gettext


@dataclass(frozen=True, kw_only=True)
class AddSpeech:
    """Marks `text` as direct speech. The `speaker` and the `addressee` are entities."""

    op: Literal["add_speech"] = "add_speech"
    id: NewId
    spans: Spans
    text: str
    speaker: str | None = None
    addressee: str | None = None

    @property
    def scope(self) -> Scope:
        return Scope((), _given(self.speaker, self.addressee), (self.spans,), (self.id,))

    def change(self, draft: Draft) -> None:
        if not self.spans or any(span.start == span.end for span in self.spans):
            raise InputError(gettext("Select the words that are spoken."))
        draft.check_words(self.spans, self.text)
        if self.id in draft.speeches:
            raise InputError(gettext("There is already a speech with the id %(id)s.", id=self.id))
        if self.spans in draft.spoken:
            raise InputError(gettext("These words are already marked as speech."))
        _put(Speech(self.id, self.spans, self.speaker, self.addressee), draft)


@dataclass(frozen=True, kw_only=True)
class SetRoles:
    """Says who speaks, and to whom. Either may be unknown."""

    op: Literal["set_roles"] = "set_roles"
    speech: str
    speaker: str | None
    addressee: str | None

    @property
    def scope(self) -> Scope:
        return Scope(entities=_given(self.speaker, self.addressee), speeches=(self.speech,))

    def change(self, draft: Draft) -> None:
        speech = draft.speech(self.speech)
        _put(replace(speech, speaker=self.speaker, addressee=self.addressee), draft)


@dataclass(frozen=True, kw_only=True)
class RemoveSpeech:
    op: Literal["remove_speech"] = "remove_speech"
    speech: str

    @property
    def scope(self) -> Scope:
        return Scope(speeches=(self.speech,))

    def change(self, draft: Draft) -> None:
        draft.remove_speech(draft.speech(self.speech))


def _given(*keys: str | None) -> tuple[str, ...]:
    return tuple(key for key in keys if key is not None)


def _put(speech: Speech, draft: Draft) -> None:
    for key in _given(speech.speaker, speech.addressee):
        draft.entity(key)
    draft.put_speech(speech)
