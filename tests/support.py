"""Small helpers that tests of every kind share."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from coref import formats
from coref.document import Document
from coref.formats import inline
from coref.suggesters import SUGGESTERS
from coref.suggestions import Options
from coref.text import Span, Text, wording


def lacking(reason):
    """Skips on a machine that lacks something, but never in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def marked(text, language="hi"):
    return inline.parse(text, "story", language)


def story_markup(name):
    """A short story, model-written and model-labelled."""
    return (Path(__file__).parent / f"stories/{name}.txt").read_text(encoding="utf-8")


def story_text(name):
    return marked(story_markup(name), name[:2]).text.content


def read_file(path, language=None):
    return formats.read(path.read_bytes(), formats.format_of(path.name), path.stem, language)


def chains(document):
    """Each entity as the words of its mentions."""
    return [
        [wording(document.text.content, mention.spans) for mention in chain]
        for chain in document.annotation.chains.values()
    ]


def passage(source, first, count):
    """Some sentences of a document, with the mentions in them."""
    sentences = source.text.sentences[first : first + count]
    start, end = sentences[0][0].start, sentences[-1][-1].end

    def moved(spans):
        return tuple(Span(one.start - start, one.end - start) for one in spans)

    annotation = source.annotation.updated(speeches=()).with_mentions(
        replace(one, spans=moved(one.spans), head=None)
        for one in source.annotation.mentions
        if start <= one.spans[0].start and one.spans[-1].end <= end
    )
    text = Text(source.text.content[start:end], tuple(map(moved, sentences)))
    return Document(source.name, text, annotation, source.language)


def environment(data_dir, **more):
    inherited = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
    return inherited | {"PAATRA_DATA_DIR": str(data_dir), **more}


def paatra(*arguments, data_dir, **more):
    """Runs the command in a process of its own."""
    command = [sys.executable, "-m", "annotator", *map(str, arguments)]
    env = environment(data_dir, **more)
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=300)


def run_resolver(name, evidence, options=Options()):  # noqa: B008
    return SUGGESTERS[name].resolver(evidence, options, lambda done: None)
