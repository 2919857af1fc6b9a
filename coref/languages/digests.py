"""Sums up the data that a language's words are matched by, so that a change to it is noticed."""

from functools import cache
from hashlib import sha256

from coref.languages import FOLDERS
from coref.languages.locales import are_compatible, is_named
from coref.text.normalization import REPLACEMENTS


@cache
def digest_of(code: str) -> str:
    """Covers every pack's normalization, and all the word lists of the language's own."""
    digest = sha256(repr((code, REPLACEMENTS)).encode())
    for own, folder in FOLDERS.items():
        if is_named(code) and are_compatible(code, own):
            for path in sorted([*folder.glob("*.py"), *folder.glob("*.txt")]):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
