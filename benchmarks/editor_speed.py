"""The editor in real Chromium, against `paatra serve`, on a long document and one a tenth its size.

Suggested mentions and links are on screen. The longer pauses end while the resolver or the checks
are at work, so that edits meet them as a person's can.
"""

import os
import tempfile
from pathlib import Path
from random import Random
from statistics import median, quantiles

from playwright.sync_api import Page, sync_playwright

from coref import encoder
from coref.annotation import Annotation, Entity, Mention
from coref.document import Document
from coref.languages import language_for
from coref.languages.segmentation import segment
from tests.browser.chromium import launch
from tests.browser.editor import open_layer
from tests.serving import serving

ROUNDS = 40
PAUSES_MS = (2000, 2500, 3000, 6600)
# A tag, a link to a recent entity, an accepted suggestion, a confirmed sentence and an undo.
ROUND = ("ArrowRight", "p", "ArrowRight", "Shift+Digit1", "a", "Enter", "Control+z")

# "Painted" is the first task after the next frame.
PROBE = """
const painted = (then) => requestAnimationFrame(() => setTimeout(then));
window.times = { visible: [], saved: [] };
const unsaved = [];
const saveState = () => document.getElementById("save-state").dataset.state;
addEventListener("keydown", ({ timeStamp, key }) => {
  if (["Shift", "Control"].includes(key) || key.startsWith("Arrow")) return;
  if (saveState() !== "saving") return; // the key made no edit
  painted(() => times.visible.push(performance.now() - timeStamp));
  unsaved.push(timeStamp);
});
new MutationObserver(() => {
  if (!window.seen && document.querySelector(".mention")) {
    window.seen = true;
    painted(() => (window.opened = performance.now()));
  }
  if (unsaved.length && saveState() === "saved") {
    times.saved.push(...unsaved.splice(0).map((pressed) => performance.now() - pressed));
  }
}).observe(document, { subtree: true, childList: true });
"""


def story(word_count: int) -> Document:
    """Idgah, repeated to that length, with every fifth word a mention and each form an entity."""
    source = Path(os.environ["PAATRA_TEST_DATA"], "texts/hi-idgah.txt").read_text(encoding="utf-8")
    hindi = language_for("hi")
    whole = segment((source + "\n\n") * 4, hindi)
    words = [t for t, word in zip(whole.tokens, whole.words, strict=True) if word[0].isalnum()]
    text = segment(whole.content[: words[word_count - 1].end], hindi)
    ids: dict[str, str] = {}
    mentions = [
        Mention(f"m{n}", (span,), ids.setdefault(span.of(text.content), f"e{n}"))
        for n, span in enumerate(words[:word_count:5])
    ]
    entities = (Entity(key, f"m{key[1:]}", "PERSON") for key in ids.values())
    return Document("long", text, Annotation.of(mentions, entities), "hi")


def measure(page: Page, document: Document) -> list[float]:
    """Opening, then the median and the 95th percentile of an edit's showing and of its saving."""
    open_layer(page, document)
    page.keyboard.press("s")
    page.locator("#proposing").check()
    page.locator("#text .proposed").first.wait_for()
    page.locator("[data-unfinished]").wait_for(state="detached")  # the encoder has read it all
    # Each opening waits until the last one's checks are over, as a person's first would.
    checked = page.locator("[aria-controls=problems] .count:not(:empty)")
    checked.wait_for()
    openings = []
    for _ in range(5):
        page.reload()
        checked.wait_for()
        openings.append(page.evaluate("window.opened"))
    page.locator("#text .proposed").first.wait_for()
    random = Random(0)
    for key in ROUND * ROUNDS:
        page.keyboard.press(key)
        reading = random.random() < 0.1
        page.wait_for_timeout(random.choice(PAUSES_MS) if reading else random.uniform(200, 700))
    figures = [median(openings)]
    for times in page.evaluate("[times.visible, times.saved]"):
        figures += median(times), quantiles(times, n=20)[-1]
    return figures


def show(*cells: object) -> None:
    print("".join(f"{cell:>9}" for cell in cells), flush=True)


def main() -> None:
    encoder.fetch(encoder.SHIPPED)
    with (
        tempfile.TemporaryDirectory() as data,
        serving(data, "--demo", PAATRA_OFFLINE="1") as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        page = browser.new_page(base_url=server.url, viewport={"width": 1280, "height": 720})
        page.set_default_timeout(600_000)
        page.goto("/")
        page.get_by_label("Username").fill("demo-manager")
        page.get_by_label("Password").fill(server.logins["demo-manager"])
        page.keyboard.press("Enter")
        page.get_by_text("Your projects").wait_for()
        page.add_init_script(PROBE)
        show("Words", "Mentions", "Entities", "Open", "Visible", "p95", "Saved", "p95", "(ms)")
        rows = []
        for word_count in (1_500, 15_000):
            document = story(word_count)
            rows.append(measure(page, document))
            sizes = len(document.annotation.mentions), len(document.annotation.entities)
            show(word_count, *sizes, *map(round, rows[-1]))
        show("Ratio", "", "", *(f"{long / short:.1f}" for short, long in zip(*rows, strict=True)))


if __name__ == "__main__":
    main()
