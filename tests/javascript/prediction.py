"""Runs commands through coref.editing and through the browser's prediction, and compares them."""

import json
import re
from dataclasses import asdict

from pydantic import TypeAdapter

from annotator.layers.selectors import as_data, delta_as_data
from coref.editing import Command, Delta, apply
from coref.errors import InputError
from tests.javascript import node

COMMANDS = TypeAdapter(Command)
# The editor cannot make these mistakes, so only the server looks for them.
NOT_PREDICTED = "span|select the words again|space|not a type|attribute|not a value|spoken"


def apply_in_both(annotation, context, commands=None, random=None):
    """The annotation after the commands. One that is refused raises, unless it was random."""

    def compare(command, predicted):
        nonlocal annotation
        try:
            changed = apply(COMMANDS.validate_json(json.dumps(command)), annotation, context)
        except InputError as error:
            cause = str(error)
            assert predicted is None or re.search(NOT_PREDICTED, cause), (command, cause)
            if not random:
                raise
            return as_data(annotation, context)
        assert predicted is not None, command
        actual = delta_as_data(Delta.between(annotation, changed), context)
        assert _records(predicted, command) == _records(actual, command), command
        annotation = changed
        return as_data(annotation, context)

    listed = None if random else [asdict(command) for command in commands]
    given = {"state": as_data(annotation, context), "commands": listed, "random": random}
    node.run("prediction.js", given, compare)
    return annotation


def _records(delta, command):
    """What a delta takes away and adds, less what depends on the server's guess at a kind."""
    guessing = any("text" in step for step in command.get("commands", [command]))
    left_out = {"kind", "base", *["canonical"] * guessing}
    before, after = (
        {
            json.dumps({k: v for k, v in record.items() if v and k not in left_out}, sort_keys=True)
            for records in delta[side].values()
            for record in records
        }
        for side in ("before", "after")
    )
    return before - after, after - before
