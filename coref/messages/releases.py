"""What a release's managers are warned of."""

from coref.translation import gettext_noop

SENTENCES: dict[str, str | tuple[str, str]] = {
    "release.left_out": gettext_noop(
        "“%(title)s” was left out, as its text has been released in more than one split."
    ),
    "release.username": gettext_noop(
        "“%(name)s” is a username, and is left as it was written: %(places)s"
    ),
    "release.in_text": gettext_noop("In the text of %(title)s."),
    "release.in_description": gettext_noop("In the description of %(title)s."),
    "release.in_card": gettext_noop("In the data card."),
    "release.in_cast": gettext_noop("In the cast."),
}
