"""Marks the sentences of Django and its REST framework that people meet in Paatra.

Their own catalogues lack these in Hindi and Bengali, or word them unlike the rest of the page.
Paatra's catalogue is read first. Nothing calls these functions: `makemessages` only reads them.
"""

from django.utils.translation import gettext, ngettext


def forms() -> None:
    gettext("This field is required.")
    gettext("Enter a whole number.")
    gettext("Enter a valid value.")
    gettext("Select a valid choice. %(value)s is not one of the available choices.")
    gettext("Ensure this value is less than or equal to %(limit_value)s.")
    gettext("Ensure this value is greater than or equal to %(limit_value)s.")
    gettext("Null characters are not allowed.")
    gettext("This field cannot be blank.")
    ngettext(
        "Ensure this value has at most %(limit_value)d character (it has %(show_value)d).",
        "Ensure this value has at most %(limit_value)d characters (it has %(show_value)d).",
        2,
    )


def logins() -> None:
    gettext("Password")
    gettext("This password is too common.")
    ngettext(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
        2,
    )


def api() -> None:
    gettext("Not found.")
    gettext("Authentication credentials were not provided.")
    gettext("You do not have permission to perform this action.")
    gettext("This field may not be blank.")
    gettext("Ensure this field has no more than {max_length} characters.")


def sizes() -> None:
    ngettext("%(size)d byte", "%(size)d bytes", 2)
    gettext("%s KB")
    gettext("%s MB")
    gettext("%s GB")


def months() -> None:
    gettext("January")
    gettext("February")
    gettext("March")
    gettext("April")
    gettext("May")
    gettext("June")
    gettext("July")
    gettext("August")
    gettext("September")
    gettext("October")
    gettext("November")
    gettext("December")
