"""The events of a project's audit trail. A code's second part is the API's `action`."""

from coref.translation import gettext_noop, ngettext_lazy

SENTENCES: dict[str, str | tuple[str, str]] = {
    "audit.text": "%(user)s %(action)s %(subject)s",
    "audit.created_the_project": gettext_noop("%(user)s created the project %(project)s"),
    "audit.changed_the_setting": gettext_noop(
        "%(user)s changed the setting “%(name)s” from “%(old)s” to “%(new)s”"
    ),
    "audit.changed_the_setting.guidelines": gettext_noop("%(user)s changed the setting guidelines"),
    "audit.named_the_language": gettext_noop("%(user)s chose the project’s language (%(code)s)"),
    "audit.added": gettext_noop("%(user)s added %(member)s as %(role)s"),
    "audit.changed_the_role_of": gettext_noop(
        "%(user)s changed the role of %(member)s from %(old)s to %(new)s"
    ),
    "audit.removed": gettext_noop("%(user)s removed %(member)s"),
    "audit.left_the_project": gettext_noop("%(user)s left the project %(project)s"),
    "audit.made": gettext_noop("%(user)s made invitation %(number)s, for %(role)ss"),
    "audit.revoked": gettext_noop("%(user)s revoked invitation %(number)s, for %(role)ss"),
    "audit.joined_by": gettext_noop("%(user)s joined by invitation %(number)s, for %(role)ss"),
    "audit.made_a_password_reset_link_for": gettext_noop(
        "%(user)s made a password reset link for %(member)s"
    ),
    "audit.reset_the_password_of": gettext_noop("%(user)s reset the password of %(member)s"),
    "audit.handed_on": ngettext_lazy(
        "%(user)s handed on %(count)s task of %(member)s to %(successor)s",
        "%(user)s handed on %(count)s tasks of %(member)s to %(successor)s",
    ),
    "audit.activated": gettext_noop("%(user)s activated %(member)s"),
    "audit.deactivated": gettext_noop("%(user)s deactivated %(member)s"),
    "audit.began_importing": gettext_noop(
        "%(user)s began to import layers as the work of %(member)s"
    ),
    "audit.imported": ngettext_lazy(
        "%(user)s imported %(count)s layer as the work of %(member)s",
        "%(user)s imported %(count)s layers as the work of %(member)s",
    ),
    "audit.imported.gold": ngettext_lazy(
        "%(user)s imported %(count)s layer as gold", "%(user)s imported %(count)s layers as gold"
    ),
    "audit.approved": gettext_noop("%(user)s approved “%(title)s” as gold"),
    "audit.reopened": gettext_noop("%(user)s reopened the gold of “%(title)s”"),
    "audit.reopened.reason": gettext_noop("%(user)s reopened the gold of “%(title)s”: %(reason)s"),
    "audit.gave": gettext_noop("%(user)s gave the reopened “%(title)s” to %(member)s"),
    "audit.kept": gettext_noop("%(user)s kept the earlier gold of “%(title)s”"),
    "audit.updated": gettext_noop(
        "%(user)s updated the gold of “%(title)s”, on revision %(number)s of its text"
    ),
    "audit.updated.scheme": gettext_noop("%(user)s updated the types in the gold of “%(title)s”"),
    "audit.changed_the_scheme.type_added": gettext_noop("%(user)s added the type %(type)s"),
    "audit.changed_the_scheme.type": gettext_noop("%(user)s changed the type %(type)s"),
    "audit.changed_the_scheme.type_renamed": gettext_noop(
        "%(user)s renamed the type %(old)s to %(type)s"
    ),
    "audit.changed_the_scheme.type_retired": gettext_noop("%(user)s retired the type %(type)s"),
    "audit.changed_the_scheme.type_replaced": gettext_noop(
        "%(user)s replaced the type %(type)s with %(successor)s"
    ),
    "audit.changed_the_scheme.attribute": gettext_noop("%(user)s defined the attribute %(name)s"),
    "audit.changed_the_scheme.attribute_retired": gettext_noop(
        "%(user)s retired the attribute %(name)s"
    ),
    "audit.updated.cast": gettext_noop(
        "%(user)s updated the characters in the gold of “%(title)s”"
    ),
    "audit.changed_the_cast": gettext_noop("%(user)s changed the cast: %(step)s"),
    "cast.merged": ngettext_lazy(
        "Merged %(count)s character into “%(name)s”.",
        "Merged %(count)s characters into “%(name)s”.",
    ),
    "cast.split": gettext_noop("Made “%(name)s” of “%(title)s” a character of its own."),
    "cast.kept_apart": gettext_noop("Kept the characters called “%(name)s” apart."),
    "audit.turned_on_the_language_model": gettext_noop(
        "%(user)s let this project’s texts go to the language model at %(address)s"
    ),
    "audit.turned_off_the_language_model": gettext_noop("%(user)s turned the language model off"),
    "audit.left_out": gettext_noop("%(user)s left out “%(words)s” from the gold of “%(title)s”"),
    "audit.started_training": gettext_noop("%(user)s started training a model"),
    "audit.trained": gettext_noop("%(user)s trained model %(number)s"),
    "audit.adopted": gettext_noop("%(user)s adopted model %(number)s"),
    "audit.went_back_from": gettext_noop("%(user)s went back from model %(number)s"),
    "audit.released": ngettext_lazy(
        "%(user)s released version %(version)s, with %(count)s document",
        "%(user)s released version %(version)s, with %(count)s documents",
    ),
}
