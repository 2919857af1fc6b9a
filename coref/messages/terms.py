"""Words of a fixed list, which are stored in English and read in the reader's language."""

from collections.abc import Callable

from coref.translation import gettext, gettext_noop

_Title = Callable[[str], str]

_TYPES = {
    "PERSON": gettext_noop("Person"),
    "LOCATION": gettext_noop("Location"),
    "ORGANIZATION": gettext_noop("Organization"),
}
_KINDS = (gettext_noop("name"), gettext_noop("generic"), gettext_noop("pronoun"))
_ROLES = (gettext_noop("annotator"), gettext_noop("reviewer"), gettext_noop("manager"))
_ATTRIBUTES = (
    *(gettext_noop("gender"), gettext_noop("feminine"), gettext_noop("masculine")),
    *(gettext_noop("number"), gettext_noop("singular"), gettext_noop("plural")),
    *(gettext_noop("other"), gettext_noop("yes"), gettext_noop("no")),
)
_SETTINGS = {
    "name": gettext_noop("Name"),
    "resolver": gettext_noop("Suggestions come from"),
    "speakers": gettext_noop("Tag speakers"),
    "dropped_pronouns": gettext_noop("Tag dropped pronouns"),
    "workflow": gettext_noop("Workflow"),
    "unassisted_percent": gettext_noop("Assignments without suggestions, in percent"),
    "assigned_only": gettext_noop("People tag only what they are assigned"),
    "reviewers_have_last_word": gettext_noop("Reviewers have the last word"),
}
_TRUTHS = {"True": "yes", "False": "no"}


def type_title(label: str) -> str:
    """Translates the label of one of the paper's types. A project's own label stays as it is."""
    return _titled(_TYPES)(label)


def _titled(titles: dict[str, str]) -> _Title:
    return lambda word: gettext(titles[word]) if word in titles else word


def _among(words: tuple[str, ...]) -> _Title:
    return lambda word: gettext(word) if word in words else word


attribute_title = _among(_ATTRIBUTES)

_BY_NAME: dict[str, _Title] = {
    "type": type_title,
    "kind": _among(_KINDS),
    "role": _among(_ROLES),
    "attribute": attribute_title,
    "value": attribute_title,
}
_BY_CODE: dict[str, dict[str, _Title]] = {
    "fix.type": dict.fromkeys(("old", "new"), type_title),
    "audit.changed_the_role_of": dict.fromkeys(("old", "new"), _among(_ROLES)),
    "audit.changed_the_setting": {
        "name": _titled(_SETTINGS),
        **dict.fromkeys(("old", "new"), _titled(_TRUTHS)),
    },
    "audit.changed_the_scheme.type_renamed": {"old": type_title},
    "audit.changed_the_scheme.type_replaced": {"successor": type_title},
    "audit.changed_the_scheme.attribute": {"name": attribute_title},
    "audit.changed_the_scheme.attribute_retired": {"name": attribute_title},
}


def shown(code: str, parameter: str, word: str) -> str:
    """Gives a message's parameter as the reader sees it. Only a term is translated."""
    title = _BY_CODE.get(code, {}).get(parameter) or _BY_NAME.get(parameter)
    return title(word) if title else word
