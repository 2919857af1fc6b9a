"""The one error that bad input raises."""

from typing import TYPE_CHECKING

from coref.translation import gettext

if TYPE_CHECKING:
    from pydantic import ValidationError


class InputError(ValueError):
    """A file, command or value cannot be used. The message names the cause, for the user."""

    @classmethod
    def at_line(cls, line: int, message: str) -> "InputError":
        return cls(gettext("Line %(line)s: %(problem)s", line=line, problem=message))

    @classmethod
    def from_validation(cls, subject: str, error: "ValidationError") -> "InputError":
        first = error.errors()[0]
        place = ".".join(str(step) for step in first["loc"])
        problem = first["msg"].replace("Invalid JSON", gettext("the JSON is broken or cut short"))
        sentence = (
            gettext("%(subject)s is not valid at %(place)s: %(problem)s.")
            if place
            else gettext("%(subject)s is not valid: %(problem)s.")
        )
        return cls(sentence % {"subject": subject, "place": place, "problem": problem})


def refuse_nul(json_text: str) -> None:
    """Refuses JSON that spells a NUL character, which PostgreSQL cannot store."""
    if "\\u0000" in json_text.replace("\\\\", ""):
        raise InputError(gettext("This holds a NUL character, which is not text."))
