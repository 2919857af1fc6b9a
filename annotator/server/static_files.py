"""Gives each static file a name with its hash, so that browsers keep it until it changes."""

from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage as WhiteNoiseStorage

# Of the libraries' files, pages use only htmx 2 and Swagger UI's bundle.
_UNUSED = ["rest_framework", "redoc", "*-preset.js", "*.js.map", "ext", "htm*-4*", "*.d.ts"]


class Storage(WhiteNoiseStorage):  # type: ignore[misc]
    """Also writes the hashed names into the imports of ES modules, which must have no cycle.

    Only Paatra's own modules are searched, since the libraries' bundles would take a second.
    """

    patterns = (
        WhiteNoiseStorage.patterns[0],
        ("js/*.js", WhiteNoiseStorage._js_module_import_aggregation_patterns[1]),
    )
    max_post_process_passes = 20  # one for each level of imports


def collect() -> None:
    call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=_UNUSED)
