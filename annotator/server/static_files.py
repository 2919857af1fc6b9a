"""Gives each static file a name with its hash, so that browsers keep it until it changes."""

import hashlib
import json
from pathlib import Path

import django
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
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
    """Copies the files to the data folder, unless they are all there and none has changed."""
    folder, sources = Path(settings.STATIC_ROOT), _checksum_of_sources()
    collected = folder / "sources.sha256"
    if collected.exists() and collected.read_text() == sources and _is_whole(folder):
        return
    collected.unlink(missing_ok=True)
    call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=_UNUSED)
    collected.write_text(sources)


def _checksum_of_sources() -> str:
    checksum = hashlib.sha256(django.__version__.encode() + Path(__file__).read_bytes())
    for finder in get_finders():
        for name, storage in finder.list(_UNUSED):
            checksum.update(name.encode() + Path(storage.path(name)).read_bytes())
    return checksum.hexdigest()


def _is_whole(folder: Path) -> bool:
    manifest = folder / Storage.manifest_name
    return manifest.exists() and all(
        (folder / name).exists() for name in json.loads(manifest.read_bytes())["paths"].values()
    )
