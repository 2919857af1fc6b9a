"""The application, for a WSGI server other than that of `paatra serve`."""

import os
from contextlib import ExitStack

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "annotator.settings")
django.setup()

from annotator.server import locks, web  # noqa: E402

_held_until_exit = ExitStack()
_held_until_exit.enter_context(locks.shared())
application = web.create_application()
