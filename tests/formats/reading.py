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


def doccano(text, *spans, relation="coref"):
    """A record whose second span points to its first."""
    return {
        "text": text,
        "entities": [
            {"id": n, "label": "PER", "start_offset": start, "end_offset": end}
            for n, (start, end) in enumerate(spans)
        ],
        "relations": [{"id": 0, "from_id": 1, "to_id": 0, "type": relation}],
    }


def task(text, *spans, labels=("coref",), more=()):
    """A Label Studio task whose second span points to its first."""
    values = ({"start": s, "end": e, "text": text[s:e], "labels": ["PER"]} for s, e in spans)
    regions = [{"id": f"m{n}", "type": "labels", "value": v} for n, v in enumerate(values)]
    relation = {"type": "relation", "from_id": "m1", "to_id": "m0", "labels": labels}
    return {"data": {"text": text}, "annotations": [{"result": [*regions, relation, *more]}]}
