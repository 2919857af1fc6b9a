"""The records of a JSON file that has one on each line, or an array of them."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TypeVar

import regex

from coref.errors import InputError, refuse_nul
from coref.formats.io import limits
from coref.formats.io.source import numbered_lines
from coref.translation import gettext

if TYPE_CHECKING:
    from pydantic import BaseModel

Record = TypeVar("Record", bound="BaseModel")

_BETWEEN = regex.compile(r"[\s,\[\]]*")
_PAATRAS = regex.compile(r'\s*\{\s*"format"')


def records(content: str) -> Iterator[tuple[int, str]]:
    """Yields each record with its line. Scripts also dump one with indentation."""
    if not regex.match(r"\s*(?:\[|\{\s*\n)", content):
        yield from ((number, line) for number, line in numbered_lines(content) if line.strip())
        return
    at, line = 0, 1
    while (start := _BETWEEN.match(content, at)) and start.end() < len(content):
        line += start[0].count("\n")
        try:
            _, at = json.JSONDecoder().raw_decode(content, start.end())
        except (ValueError, RecursionError) as error:
            where = getattr(error, "lineno", line)
            raise InputError.at_line(where, gettext("the JSON is broken or cut short.")) from None
        yield line, content[start.end() : at]
        line += content.count("\n", start.end(), at)


def first_record(content: str) -> dict[str, Any]:
    """Returns the record by which to tell whose file this is, or nothing if it cannot be read."""
    try:
        found = None if _PAATRAS.match(content) else json.loads(next(records(content))[1])
    except (ValueError, RecursionError, StopIteration):
        return {}
    return found if isinstance(found, dict) else {}


def validated(content: str, model: type[Record]) -> list[tuple[int, Record]]:
    """Returns every record with its line, and raises InputError at the first that is not valid."""
    from pydantic import ValidationError  # slow to import

    found = []
    for number, line in records(content):
        try:
            refuse_nul(line)
            found.append((number, model.model_validate_json(line)))
        except ValidationError as error:
            problem = InputError.from_validation(gettext("the document"), error)
            raise InputError.at_line(number, str(problem)) from None
        except InputError as error:
            raise InputError.at_line(number, str(error)) from None
        check_documents(len(found))
    return found


def check_documents(count: int) -> None:
    if count > limits.FILES:
        raise InputError(
            gettext(
                "The file has more than %(count)s documents. Split it.", count=f"{limits.FILES:,}"
            )
        )
