"""Reads the fields of another tool's mentions as the attributes that a project defines."""

from dataclasses import replace

from coref.annotation import Annotation, Mention
from coref.annotation.scheme import NO, YES, Attribute, Form, Holder, Scheme
from coref.formats.notes import Notes, quoted
from coref.translation import gettext

_OTHER = "other"  # CorefUD's field for a list of name:value
_FLAGS = {"true": YES, "false": NO}


def with_attributes(annotation: Annotation, scheme: Scheme, notes: Notes) -> Annotation:
    """Makes an attribute of each field with its name and one of its values, in capitals or not.

    An entity takes the value of its first mention that has one. Any other value stays a field.
    """
    defined = {one.name.casefold(): one for one in scheme.attributes if not one.retired}
    if not defined:
        return annotation
    of_entity = {entity.id: dict(entity.attributes) for entity in annotation.entities}

    def read(mention: Mention) -> Mention:
        own = dict(mention.attributes)

        def take(name: str, given: str) -> bool:
            if not (attribute := defined.get(name.casefold())):
                return False
            held = own if attribute.of is Holder.MENTION else of_entity[mention.entity]
            value = _value(attribute, given)
            if value and held.setdefault(attribute.name, value) == value:
                return True
            what = gettext("A value was kept as a field, as the project’s attribute cannot take it")
            notes.add(what, quoted(f"{name}: {given}"))
            return False

        fields = {name: value for name, value in mention.fields.items() if not take(name, value)}
        items = fields.get(_OTHER, "").split(",")
        fields[_OTHER] = ",".join(item for item in items if not take(*item.partition(":")[::2]))
        if not fields[_OTHER]:
            del fields[_OTHER]
        return replace(mention, fields=fields, attributes=own)

    mentions = [read(mention) if mention.fields else mention for mention in annotation.mentions]
    entities = (replace(one, attributes=of_entity[one.id]) for one in annotation.entities)
    return annotation.updated(mentions=mentions, entities=entities)


def _value(attribute: Attribute, given: str) -> str | None:
    if attribute.form is Form.TEXT:
        return given
    known = {value.casefold(): value for value in attribute.values}
    return known.get(given.casefold()) or known.get(_FLAGS.get(given.casefold(), ""))
