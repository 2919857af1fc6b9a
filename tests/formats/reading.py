"""Reads files that a test has written out."""

from coref import formats
from coref.formats.io.files import InMemory


def readings(files):
    encoded = ((name, d if isinstance(d, bytes) else d.encode()) for name, d in files.items())
    return list(formats.read_each(InMemory.of(encoded)))


def read(files):
    """The one document of these files, and the notes as one string."""
    [reading] = readings(files)
    assert reading.problem is None
    [document] = reading.documents
    return document, " ".join(reading.notes)


def problem(files):
    [reading] = readings(files)
    assert not reading.documents
    return reading.problem


def members(document):
    """Each plural entity's members, all by their canonical words."""
    annotation = document.annotation

    def name(key):
        return (
            annotation.mention[annotation.entity[key].canonical].spans[0].of(document.text.content)
        )

    return {name(e.id): sorted(map(name, e.members)) for e in annotation.entities if e.members}
