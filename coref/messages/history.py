"""What each step did, in the history of a layer or of a text."""

from coref.translation import gettext_noop, ngettext_lazy

SENTENCES: dict[str, str | tuple[str, str]] = {
    "edit.added": gettext_noop("Added “%(words)s” to “%(entity)s”."),
    "edit.tagged": gettext_noop("Tagged “%(words)s” as a new %(type)s."),
    "edit.tagged_untyped": gettext_noop("Tagged “%(words)s” as a new entity."),
    "edit.removed": gettext_noop("Removed “%(words)s”."),
    "edit.spans": gettext_noop("Changed “%(old)s” to “%(new)s”."),
    "edit.kind": gettext_noop("Set the kind of “%(words)s” to %(kind)s."),
    "edit.canonical": gettext_noop("Made “%(words)s” its entity’s canonical mention."),
    "edit.type": gettext_noop("Set the type of “%(entity)s” to %(type)s."),
    "edit.no_type": gettext_noop("Set the type of “%(entity)s” to none."),
    "edit.members": gettext_noop("Set the members of “%(entity)s” to “%(members)s”."),
    "edit.no_members": gettext_noop("Set the members of “%(entity)s” to none."),
    "edit.moved": gettext_noop("Moved “%(words)s” to “%(entity)s”."),
    "edit.moved_many": ngettext_lazy(
        "Moved “%(words)s” and %(count)s more to “%(entity)s”.",
        "Moved “%(words)s” and %(count)s more to “%(entity)s”.",
    ),
    "edit.split": gettext_noop("Moved “%(words)s” to a new entity."),
    "edit.split_many": ngettext_lazy(
        "Moved “%(words)s” and %(count)s more to a new entity.",
        "Moved “%(words)s” and %(count)s more to a new entity.",
    ),
    "edit.linked": gettext_noop("Linked “%(words)s” to “%(other)s”."),
    "edit.linked_as": gettext_noop("Linked “%(words)s” to “%(other)s”, as a %(type)s."),
    "edit.rejected": gettext_noop("Said that “%(words)s” and “%(other)s” are two actors."),
    "edit.rejected_all": gettext_noop("Said that “%(words)s” is a new actor."),
    "edit.not_a_mention": gettext_noop("Said that “%(words)s” is not a mention."),
    "edit.dismissed": gettext_noop("Dismissed a check on “%(words)s”."),
    "edit.named": gettext_noop("Renamed “%(old)s” to “%(new)s”."),
    "edit.tied": gettext_noop("Said that “%(entity)s” is the character “%(character)s”."),
    "edit.untied": gettext_noop("Said that “%(entity)s” is not that character."),
    "edit.attribute": gettext_noop("Set “%(attribute)s” of “%(words)s” to “%(value)s”."),
    "edit.no_attribute": gettext_noop("Cleared “%(attribute)s” of “%(words)s”."),
    "edit.note": gettext_noop("Changed the note on “%(words)s”."),
    "edit.unsure": gettext_noop("Marked “%(words)s” as unsure."),
    "edit.sure": gettext_noop("Marked “%(words)s” as sure."),
    "edit.speech": gettext_noop("Marked “%(words)s” as speech."),
    "edit.roles": gettext_noop("Changed the speech “%(words)s”."),
    "edit.not_speech": gettext_noop("Said that “%(words)s” is not speech."),
    "speech.speaker_and_addressee": gettext_noop("“%(speaker)s” speaks to “%(addressee)s”."),
    "speech.speaker": gettext_noop("“%(speaker)s” speaks."),
    "speech.addressee": gettext_noop("Someone speaks to “%(addressee)s”."),
    "speech.unknown": gettext_noop("The speaker is not known."),
    "edit.nothing": gettext_noop("Changed nothing."),
    "edit.undone": gettext_noop("Undone: %(step)s"),
    "edit.redone": gettext_noop("Redone: %(step)s"),
    "batch.add_mention": ngettext_lazy("Tagged %(count)s mention.", "Tagged %(count)s mentions."),
    "batch.remove_mention": ngettext_lazy(
        "Removed %(count)s mention.", "Removed %(count)s mentions."
    ),
    "batch.link": ngettext_lazy("Made %(count)s link.", "Made %(count)s links."),
    "batch.reject": ngettext_lazy(
        "Kept %(count)s pair of actors apart.", "Kept %(count)s pairs of actors apart."
    ),
    "batch.new_actor": ngettext_lazy(
        "Said that %(count)s actor is new.", "Said that %(count)s actors are new."
    ),
    "batch.not_a_mention": ngettext_lazy(
        "Said “not a mention” in %(count)s place.", "Said “not a mention” in %(count)s places."
    ),
    "batch.dismiss": ngettext_lazy("Dismissed %(count)s place.", "Dismissed %(count)s places."),
    "batch.set_spans": ngettext_lazy(
        "Moved the boundaries of %(count)s mention.", "Moved the boundaries of %(count)s mentions."
    ),
    "batch.add_speech": ngettext_lazy("Marked %(count)s speech.", "Marked %(count)s speeches."),
    "batch.other": ngettext_lazy("Made %(count)s other change.", "Made %(count)s other changes."),
    "layer.started": ngettext_lazy(
        "Started with %(count)s mention.", "Started with %(count)s mentions."
    ),
    "layer.followed": gettext_noop("The text was corrected. %(correction)s"),
    "layer.retyped": gettext_noop("A manager replaced the type %(type)s."),
    "layer.split": gettext_noop("A reviewer made “%(entity)s” a character of its own."),
    "layer.reopened": gettext_noop("The gold was reopened, and put in this layer."),
    "layer.took_over": gettext_noop("The unfinished work of %(name)s was put in this layer."),
    "layer.took_fixes": gettext_noop("Applied %(reviewer)s’s fixes."),
    "layer.withdrew_fix": gettext_noop("Withdrew the fix of “%(words)s”."),
    "layer.put_back": gettext_noop("Put “%(words)s” back."),
    "layer.put_back_missing": ngettext_lazy(
        "Put back %(count)s missing mention.", "Put back %(count)s missing mentions."
    ),
    "correction.changed": ngettext_lazy(
        "Changed “%(old)s” to “%(new)s” in %(count)s place.",
        "Changed “%(old)s” to “%(new)s” in %(count)s places.",
    ),
    "correction.deleted": ngettext_lazy(
        "Deleted “%(old)s” in %(count)s place.", "Deleted “%(old)s” in %(count)s places."
    ),
    "correction.split": gettext_noop("Split sentence %(number)s before “%(word)s”."),
    "correction.joined": gettext_noop("Joined sentences %(first)s and %(second)s."),
}
