"""An XML file as a flat list of elements, each with its line. Nothing outside it is loaded."""

import posixpath
from dataclasses import dataclass, field
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from coref.errors import InputError
from coref.formats.io.files import Files
from coref.translation import gettext


@dataclass(frozen=True)
class Element:
    """Its tag and its attributes' names are without their namespace."""

    file: str
    line: int
    tag: str
    attributes: dict[str, str]
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join("".join(self.pieces).split())

    def error(self, message: str) -> InputError:
        return InputError(
            gettext(
                "%(file)s, line %(line)s: %(message)s",
                file=self.file,
                line=self.line,
                message=message,
            )
        )


class _Collector:
    def __init__(self, file: str) -> None:
        self.file = file
        self.elements: list[Element] = []
        self.open: list[Element] = []
        self.parser = DefusedXMLParser(target=self)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        local = {name.rpartition("}")[2]: value for name, value in attributes.items()}
        line = self.parser.parser.CurrentLineNumber
        self.elements.append(Element(self.file, line, tag.rpartition("}")[2], local))
        self.open.append(self.elements[-1])

    def data(self, text: str) -> None:
        self.open[-1].pieces.append(text)

    def end(self, tag: str) -> None:
        self.open.pop()


def elements_of(files: Files, path: str) -> list[Element]:
    """Lists the elements of an XML file, with the root first."""
    name = posixpath.basename(path)
    collector = _Collector(name)
    try:
        collector.parser.feed(files.read(path))
        collector.parser.close()
    except DefusedXmlException:
        raise InputError(
            gettext("%(name)s declares XML entities, which Paatra does not read.", name=name)
        ) from None
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(
            gettext("%(name)s is not valid XML: %(error)s.", name=name, error=error)
        ) from None
    return collector.elements
