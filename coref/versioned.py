"""Paatra's JSON files, each of which starts by saying what it is and in which version."""

from dataclasses import dataclass
from typing import Any, TypeVar

from coref.errors import InputError
from coref.translation import gettext

File = TypeVar("File")


@dataclass(frozen=True)
class Header:
    format: str
    version: int

    def load(self, shape: type[File], data: str | bytes, what: str, **options: Any) -> File:
        """Loads a file with this header, which is checked first.

        `what` names the format in messages, and `options` are for pydantic.
        """
        from pydantic import TypeAdapter, ValidationError  # slow to import

        try:
            given = TypeAdapter(Header).validate_json(data)
            if given.format != self.format:
                raise InputError(
                    gettext(
                        "The file is not %(what)s: its format is not “%(format)s”.",
                        what=what,
                        format=self.format,
                    )
                )
            if given.version != self.version:
                raise InputError(
                    gettext(
                        "The file is %(what)s of version %(given)s; this Paatra reads %(version)s.",
                        what=what,
                        given=given.version,
                        version=self.version,
                    )
                )
            return TypeAdapter(shape).validate_json(data, **options)
        except ValidationError as error:
            raise InputError.from_validation(
                gettext("The file, read as %(what)s,", what=what), error
            ) from None
