"""Names as brat, MMAX2 and WebAnno store them: with ASCII letters, digits, `_` and `-` alone.

Any other character is spelled by its code, as in `_x0926_`, so that a name needs no table to come
back. `visual.conf` tells brat what to show in its place.
"""

import regex

# A line of hyphens is a separator in brat's configuration.
_UNSTORABLE = regex.compile(r"[^A-Za-z0-9_-]|_(?=x)|^-")
_CODE = regex.compile(r"_x(?!0000|D[89A-F]..)([0-9A-F]{4})_|_x((?:[1-9A-F]|10)[0-9A-F]{4})_")


def stored(name: str, *, literally: bool = False) -> str:
    """Spells a name. `literally` spells its first letter too, so that nothing is read into it."""
    if literally:
        return _code(name[0]) + stored(name[1:])
    return _UNSTORABLE.sub(lambda found: _code(found[0]), name)


def identifier(name: str) -> str:
    """Spells a name without hyphens, as a feature of WebAnno must be."""
    return stored(name).replace("-", _code("-"))


def restored(name: str) -> str:
    return _CODE.sub(lambda found: chr(int(found[1] or found[2], 16)), name)


def _code(character: str) -> str:
    return f"_x{ord(character):04X}_"
