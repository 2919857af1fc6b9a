"""What a reviewer changed, and how the mention was tagged before."""

from coref.translation import gettext_noop, ngettext_lazy

SENTENCES: dict[str, str | tuple[str, str]] = {
    "type.none": gettext_noop("no type"),
    "fix.none": gettext_noop("Leave it as it is."),
    "fix.removed": gettext_noop("Removed: it is not a mention."),
    "fix.role_lost": ngettext_lazy(
        "It was the speaker or the addressee of %(count)s speech.",
        "It was the speaker or the addressee of %(count)s speeches.",
    ),
    "fix.added": gettext_noop("Added to the entity “%(entity)s”."),
    "fix.added_new": gettext_noop("Added to a new entity (%(type)s)."),
    "fix.added_canonical": gettext_noop("Added to the entity that it now names."),
    "fix.moved": gettext_noop("Moved to the entity “%(entity)s”."),
    "fix.moved_new": gettext_noop("Moved to a new entity (%(type)s)."),
    "fix.moved_canonical": gettext_noop("Moved to the entity that it now names."),
    "fix.moved_with": ngettext_lazy(
        "It moves with %(count)s more.", "It moves with %(count)s more."
    ),
    "fix.boundary": gettext_noop("Boundaries changed from “%(words)s”."),
    "fix.kind": gettext_noop("Kind set to %(kind)s."),
    "fix.type": gettext_noop("Type changed from %(old)s to %(new)s."),
    "fix.canonical": gettext_noop("Made the canonical mention."),
    "fix.successor": gettext_noop("“%(words)s” becomes the canonical mention."),
    "fix.members": gettext_noop("Its members are now “%(members)s”."),
    "fix.field": gettext_noop("Its “%(field)s” is now %(value)s."),
    "fix.no_members": gettext_noop("It no longer has members."),
    "fix.name": gettext_noop("It is now called “%(name)s”."),
    "fix.no_name": gettext_noop("It no longer has a name of its own."),
    "fix.tied": gettext_noop("It is now the character “%(character)s”."),
    "fix.untied": gettext_noop("It is no longer a character of other documents."),
    "fix.attribute": gettext_noop("Its “%(attribute)s” is now “%(value)s”."),
    "fix.no_attribute": gettext_noop("Its “%(attribute)s” is no longer given."),
    "fix.note": gettext_noop("Its note is now “%(note)s”."),
    "fix.no_note": gettext_noop("It no longer has a note."),
    "fix.unsure": gettext_noop("Marked as unsure."),
    "fix.sure": gettext_noop("No longer marked as unsure."),
    "fix.speech": gettext_noop("Marked as speech."),
    "fix.not_speech": gettext_noop("Removed: it is not speech."),
    "submitted.in_entity": gettext_noop("%(type)s, in the entity “%(entity)s”"),
    "submitted.alone": gettext_noop("%(type)s, an entity of its own"),
    "submitted.canonical": ngettext_lazy(
        "%(type)s, the canonical mention of %(count)s",
        "%(type)s, the canonical mention of %(count)s",
    ),
}
