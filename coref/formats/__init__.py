"""Reads and writes documents. Whatever has to be dropped or changed on the way is in the notes."""

from coref.formats.disk import save, target_for
from coref.formats.reader import ImportResult, in_chapters, read, read_address, read_each, read_path
from coref.formats.registry import (
    EXTENSIONS,
    FORMATS,
    READABLE,
    WRITABLE,
    Format,
    format_named,
    format_of,
    writable,
)
from coref.formats.writer import ExportResult, ExportSummary, write, write_to

__all__ = [
    "EXTENSIONS",
    "FORMATS",
    "READABLE",
    "WRITABLE",
    "ExportResult",
    "ExportSummary",
    "Format",
    "ImportResult",
    "format_named",
    "format_of",
    "in_chapters",
    "read",
    "read_address",
    "read_each",
    "read_path",
    "save",
    "target_for",
    "writable",
    "write",
    "write_to",
]
