import os
from contextlib import ExitStack
from importlib import import_module

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "annotator.settings")
application = get_wsgi_application()

_held_until_exit = ExitStack()
_held_until_exit.enter_context(import_module("annotator.server.locks").shared())
