"""The layout of a release, which holds the same documents once for each of its formats."""

import posixpath
from collections.abc import Sequence

MANIFEST = "release.json"
CHECKSUMS = "SHA256SUMS"
# The folder for Hugging Face, which every release has and which keeps the least.
TABLES = "data"


def repeats_in(paths: Sequence[str], formats: Sequence[str]) -> set[str]:
    """Returns each release's manifest and documents, but for those in the first of `formats`."""
    present, repeats = set(paths), set[str]()
    for manifest in paths:
        root = manifest.removesuffix(MANIFEST)
        if posixpath.basename(manifest) != MANIFEST or root + CHECKSUMS not in present:
            continue
        folders = [
            [path for path in paths if path.startswith(f"{root}{name}/")]
            for name in dict.fromkeys([*formats, TABLES])
        ]
        _kept, *others = [files for files in folders if files] or [[]]
        repeats.update([manifest], *others)
    return repeats
