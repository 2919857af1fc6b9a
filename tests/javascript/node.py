"""Runs a script of this folder in Node.js, and answers what it asks."""

import json
import shutil
import subprocess
from pathlib import Path

from tests.support import lacking


def run(script, given, answer=None):
    """What the script returns for `given`. `answer` replies to each `ask` of python.js."""
    node = shutil.which("node") or lacking("Node.js is not on PATH")
    command = [node, Path(__file__).with_name(script)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, encoding="utf-8", **pipes) as process:
        print(json.dumps(given), file=process.stdin, flush=True)
        for line in process.stdout:
            message = json.loads(line)
            if "result" in message:
                return message["result"]
            print(json.dumps(answer(**message["question"])), file=process.stdin, flush=True)
    raise AssertionError(f"{script} ended with no result. Its error is in the captured stderr.")
