"""Counts the actions that it takes to annotate the narrative `dev` stories, in three ways."""

import sys
import tempfile
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

from playwright.sync_api import sync_playwright

from benchmarks.annotator import Annotator
from benchmarks.corpus import FOLDERS, corpus
from coref import encoder
from coref.annotation import Annotation
from coref.document import Document
from tests.browser.chromium import launch
from tests.browser.editor import open_layer
from tests.serving import serving

WAYS = ("sentence", "single", "hand")
AT_ONCE = 2


def annotate(url: str, password: str, way: str, gold: Document) -> Counter[str]:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        page = browser.new_page(base_url=url, viewport={"width": 1280, "height": 720})
        page.goto("/")
        page.get_by_label("Username").fill("demo-manager")
        page.get_by_label("Password").fill(password)
        page.keyboard.press("Enter")
        page.get_by_text("Your projects").wait_for()
        if way == "hand":
            page.route("**/suggestions/", lambda route: route.fulfill(status=204))
        open_layer(page, replace(gold, annotation=Annotation(), treebank=()))
        annotator = Annotator(page, gold)
        annotator.by_hand() if way == "hand" else annotator.with_suggestions(way == "sentence")
        differences = annotator.differences()
        assert not differences, f"{gold.name} differs from its labels ({way}): {differences}"
        counts = len(gold.annotation.mentions), dict(annotator.actions)
        print(way, gold.name, *counts, file=sys.stderr, flush=True)
        return annotator.actions


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=WAYS)
    options = parser.parse_args()
    encoder.fetch(encoder.SHIPPED)
    with (
        tempfile.TemporaryDirectory() as data,
        serving(data, "--demo", PAATRA_OFFLINE="1") as server,
        ProcessPoolExecutor(AT_ONCE) as pool,
    ):
        for way in options.ways:
            for code in FOLDERS:
                stories = corpus(code, "dev", "-narrative")
                work = partial(annotate, server.url, server.logins["demo-manager"], way)
                actions = sum(pool.map(work, stories), Counter[str]())
                mentions = sum(len(story.annotation.mentions) for story in stories)
                each = actions.total() / mentions
                print(f"{code} {way}: {each:.2f} actions a mention, {dict(actions)}", flush=True)
