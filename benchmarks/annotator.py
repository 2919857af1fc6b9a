"""A simulated annotator, who makes a layer equal a story's labels in the real editor.

It sees only the page. A key, a chord, a click, a drag and a scroll are one action each. It takes
whichever of the keyboard and the mouse needs fewer.
"""

import re
from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

from playwright.sync_api import Locator, Page, TimeoutError, expect

from coref.annotation import Mention
from coref.corrections.replacements import extent, occurrences
from coref.document import Document
from coref.text import Span

PIECES = """([start, end]) => [...document.querySelectorAll("#text :is(.mention, .proposed)")]
  .map((piece) => {
    const from = Number(piece.querySelector("[data-start]")?.dataset.start);
    const { actor, label } = piece.dataset, is = (name) => piece.classList.contains(name);
    const over = [...piece.querySelectorAll("[data-suggested]")];
    const shown = label ?? over.find((word) => word.parentNode === piece)?.dataset.suggested ?? "";
    const span = [from, from + [...piece.textContent].length];
    return [span, is("mention"), actor, shown, is("chosen")];
  }).filter(([[from]]) => start <= from && from < end)"""
IN_SIGHT = """([element], frame) => {
  if (!element?.isConnected) return null;
  const [own, outer] = [element, element.closest(frame)].map((one) => one.getBoundingClientRect());
  return own.top >= outer.top && own.bottom <= outer.bottom;
}"""
SETTLED = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
TIME_TO_READ_MS = 420


class Piece(NamedTuple):
    """A mention or a suggestion. `actor` is an entity's id, another suggestion's span, or empty."""

    span: Span
    tagged: bool
    actor: str
    label: str
    chosen: bool


def span_of(place: str) -> Span:
    return Span(*map(int, place.split(",")))


class Annotator:
    def __init__(self, page: Page, gold: Document) -> None:
        self.page, self.gold, self.actions = page, gold, Counter[str]()
        self.at = {mention.spans[0]: mention for mention in gold.annotation.mentions}
        self.entities: dict[str, Piece] = {}  # a tagged mention of each gold entity

    def by_hand(self) -> None:
        tagged: set[Span] = set()
        for span, mention in self.at.items():
            if span not in tagged:
                self.select(span)
                self.assign(mention)
                tagged |= {span, *self.tag_others(mention, tagged)}

    def tag_others(self, mention: Mention, tagged: set[Span]) -> set[Span]:
        """Uses "Tag others" on words that come twice more as this actor, and mostly as no other."""
        text, [own] = self.gold.text, mention.spans
        runs = occurrences(text, own.of(text.content))
        same = {extent(text, run) for run in runs} - tagged - {own}
        chain = {other.spans[0] for other in self.gold.annotation.chains[mention.entity]}
        if len(same & chain) < max(2, len(same - chain)):
            return set()
        self.wait_for_panels()
        self.press("t")
        rows = self.page.locator("#occurrences[open] li")
        rows.first.wait_for()
        places = rows.evaluate_all("rows => rows.map((row) => row.dataset.place)")
        offered = list(map(span_of, places))
        ticked = rows.locator("input").evaluate_all("boxes => boxes.map((box) => box.checked)")
        wrong = [n for n, span in enumerate(offered) if ticked[n] != (span in chain)]
        for place in wrong:
            self.click(rows.nth(place).locator("input"), "#occurrences")
        self.click(self.page.locator("#occurrences .primary"), "#occurrences")
        return chain.intersection(offered)

    def with_suggestions(self, by_sentence: bool) -> None:
        """Confirms the cast and whole sentences, or else answers one suggestion at a time."""
        self.page.locator("#confirm-sentence").wait_for(timeout=300_000)
        expect(self.page.locator("[data-unfinished]")).to_have_count(0, timeout=300_000)
        self.page.wait_for_timeout(2 * TIME_TO_READ_MS)
        if self.page.locator("#cast").is_visible():
            self.confirm_cast() if by_sentence else self.page.keyboard.press("Escape")
        for tokens in self.gold.text.sentences:
            sentence, fixes = Span(tokens[0].start, tokens[-1].end), 0
            shown = self.pieces(sentence)
            while self.fix_next(sentence, by_sentence):
                fixes += 1
                assert fixes < 60, (sentence.of(self.gold.text.content), shown)
                if shown == (shown := self.pieces(sentence)):  # the key came just after a refresh
                    self.page.wait_for_timeout(TIME_TO_READ_MS)
            if fixes:
                self.wait_for_refresh()

    def confirm_cast(self) -> None:
        """Splits off a name that is someone else's, and merges two boxes of one actor."""
        names = self.page.locator("#cast-list > li")
        script = "rows => rows.map(r => [...r.querySelectorAll('li')].map(n => n.dataset.place))"
        while True:
            rows = [list(map(self.entity_at, row)) for row in names.evaluate_all(script)]
            firsts = [row[0] for row in rows]
            mixed = [(n, k) for n, row in enumerate(rows) for k, e in enumerate(row) if e != row[0]]
            twice = [n for n, first in enumerate(firsts) if first and first in firsts[:n]]
            if mixed:
                self.click(names.nth(mixed[0][0]).locator("li button").nth(mixed[0][1]), "#cast")
            elif twice:
                menu = names.nth(twice[0]).locator("select").last
                menu.select_option(str(firsts.index(firsts[twice[0]])))
                self.actions["click"] += 2
            else:
                break
        self.page.wait_for_timeout(TIME_TO_READ_MS)
        places = [row[0] for row in names.evaluate_all(script)]
        self.click(self.page.locator("#cast .primary"), "#cast")
        self.remember_cast(places)
        self.wait_for_refresh()

    def remember_cast(self, places: list[str]) -> None:
        """Knows who each box was, as whoever confirmed it does. They are numbered in order."""
        actors = {"{},{}".format(*m["spans"][0]): m["entity"] for m in self.stored()["mentions"]}
        tags = self.page.locator("#entities .name .tag")
        expect(tags).to_have_count(len(places))
        labels = sorted(tags.all_text_contents(), key=lambda label: int(label[1:]))
        for place, label in zip(places, labels, strict=True):
            if entity := self.entity_at(place):
                self.entities[entity] = Piece(span_of(place), True, actors[place], label, False)

    def entity_at(self, place: str) -> str | None:
        mention = self.at.get(span_of(place))
        return mention.entity if mention else None

    def fix_next(self, sentence: Span, by_sentence: bool) -> bool:
        """Does the next thing that the sentence needs, and says whether there was any."""
        self.word(sentence.start, count=False)
        pieces = self.pieces(sentence)
        shown = {piece.span: piece for piece in pieces}
        wanted = [span for span in self.at if sentence.start <= span.start < sentence.end]
        self.learn_entities(pieces)

        def turn(span: Span) -> tuple[int, int]:
            """What is selected comes first. A wrong edge waits, as the right words replace it."""
            piece, mention = shown.get(span), self.at.get(span)
            overlaps = any(span.start < end and start < span.end for start, end in missed)
            if piece and not mention and not piece.tagged and overlaps:
                return 3, span.start
            waits = mention and self.awaits_antecedent(mention)
            if by_sentence and piece and piece.chosen and not waits:
                return 0, span.start
            return 2 if mention else 1, span.start

        missed = [span for span in wanted if span not in shown]
        for span in sorted({*shown, *wanted}, key=turn):
            piece, mention = shown.get(span), self.at.get(span)
            if piece and mention and self.is_right(piece, mention):
                if piece.tagged or by_sentence:
                    continue
                return self.answer(piece, "a")
            if mention and (first := self.untagged_antecedent(mention, shown)):
                return self.answer(first, "a")
            if piece and not mention:
                return self.answer(piece, "Delete" if piece.tagged else "r")
            assert mention
            if piece and piece.tagged:
                return self.answer(piece, "Delete")
            if not (piece and piece.chosen):
                self.select(span, piece)
            self.assign(mention, suggested=bool(piece))
            return True
        if unconfirmed := [piece for piece in pieces if not piece.tagged]:
            if not self.is_reading(sentence):
                self.select(unconfirmed[0].span, unconfirmed[0])
            self.press("Enter")
            return True  # a refresh may have come between the look and the key, so it looks again
        return False

    def learn_entities(self, pieces: list[Piece]) -> None:
        for piece in pieces:
            mention = self.at.get(piece.span)
            if piece.tagged and mention and self.is_right(piece, mention):
                self.entities.setdefault(mention.entity, piece)

    def is_right(self, piece: Piece, mention: Mention) -> bool:
        known = self.entities.get(mention.entity)
        if re.fullmatch(r"\d+,\d+", piece.actor):
            return self.entity_at(piece.actor) == mention.entity
        if known:
            return piece.actor == known.actor
        is_first = self.gold.annotation.chains[mention.entity][0] is mention
        initial = (self.gold.annotation.type_of(mention) or "P")[0]
        is_free = piece.actor not in {other.actor for other in self.entities.values()}
        is_new = piece.tagged or not piece.actor
        return is_first and is_free and is_new and initial in piece.label[:5]

    def untagged_antecedent(self, mention: Mention, shown: dict[Span, Piece]) -> Piece | None:
        first = self.gold.annotation.chains[mention.entity][0]
        return shown.get(first.spans[0]) if self.awaits_antecedent(mention) else None

    def awaits_antecedent(self, mention: Mention) -> bool:
        first = self.gold.annotation.chains[mention.entity][0]
        return first is not mention and mention.entity not in self.entities

    def answer(self, piece: Piece, key: str) -> bool:
        if not piece.chosen:
            self.select(piece.span, piece)
        self.press(key)
        return True

    def assign(self, mention: Mention, suggested: bool = False) -> None:
        """Puts the selection in the mention's entity, or starts that."""
        if not (known := self.entities.get(mention.entity)):
            self.press((self.gold.annotation.type_of(mention) or "P")[0].lower())
            self.learn_entities(self.pieces(mention.spans[0]))
            return
        tag = self.page.locator(".tag", has_text=re.compile(f"^{known.label}$"))
        offers = self.page.locator(".question:first-of-type .button" if suggested else "#none")
        row = self.page.locator(".entity", has=tag)
        recent = self.page.locator(f'.recents .button[value="{known.actor}"]')
        self.wait_for_panels()
        for button in (offers.filter(has=tag), recent):
            if button.count():
                with suppress(TimeoutError):  # a refresh took the offer away, so it looks again
                    self.click(button.first, ".panel, .inspector")
                return
        if row.count() and (len(known.label) > 2 or self.is_in_sight(row, "#entities")):
            self.click(row.locator(".put"), "#entities")
            return
        for key in (*(f"Digit{digit}" for digit in known.label[1:]), "Enter"):
            self.press(key)

    def select(self, span: Span, piece: Piece | None = None) -> None:
        tokens = self.gold.text.tokens_in(span)
        last, first = (self.word(self.gold.text.tokens[n].start) for n in (tokens[-1], tokens[0]))
        self.actions["click"] += 1
        if piece or len(tokens) == 1:
            first.click()
            self.page.evaluate(SETTLED)
            if not piece and self.page.locator("#text .chosen").count():  # a longer suggestion
                self.actions["click"] += 1
                first.click()
        else:
            first.drag_to(last)
        self.page.evaluate(SETTLED)

    def word(self, offset: int, count: bool = True) -> Locator:
        """Scrolls to a word. Its block is drawn only when it comes near the screen."""
        word = self.page.locator(f'#text .word[data-start="{offset}"]')
        while not word.count():
            self.page.locator(".reading").evaluate("frame => frame.scrollBy(0, 300)")
            self.page.wait_for_timeout(50)
        if count and not self.is_in_sight(word, ".reading"):
            word.evaluate_all("([word]) => word.scrollIntoView()")
            self.actions["scroll"] += 1
            self.page.evaluate(SETTLED)
        return word

    def is_in_sight(self, element: Locator, frame: str) -> bool:
        """Looks again if the element is redrawn between being found and being measured."""
        while (seen := element.evaluate_all(IN_SIGHT, frame)) is None:
            element.wait_for()
        return bool(seen)

    def is_reading(self, sentence: Span) -> bool:
        return bool(self.page.locator(f'.current [data-start="{sentence.start}"]').count())

    def click(self, button: Locator, frame: str) -> None:
        self.actions["scroll"] += not self.is_in_sight(button, frame)
        self.actions["click"] += 1
        button.click()
        self.page.evaluate(SETTLED)

    def press(self, key: str) -> None:
        self.actions["key"] += 1
        self.page.keyboard.press(key)
        self.page.evaluate(SETTLED)

    def pieces(self, within: Span) -> list[Piece]:
        return [Piece(Span(*span), *rest) for span, *rest in self.page.evaluate(PIECES, within)]

    def wait_for_refresh(self) -> None:
        """Stands for the seconds in which a person reads the next sentence."""
        if self.page.locator("#confirm-sentence").is_visible():
            with self.page.expect_response(re.compile("/suggestions/parts/"), timeout=120_000):
                self.page.locator("#run").evaluate("run => htmx.trigger(run, 'run')")
            self.page.wait_for_timeout(TIME_TO_READ_MS)

    def wait_for_panels(self) -> None:
        """They are drawn after the text, once the last edit is saved."""
        expect(self.page.locator("#save-state")).to_have_text("Saved", timeout=60_000)
        self.page.evaluate(SETTLED)

    def stored(self) -> Any:
        self.wait_for_panels()
        return self.page.request.get("/api/v1/layers/" + self.page.url.split("/layers/")[1]).json()

    def differences(self) -> list[list[Span]]:
        """Returns the chains that only the layer has, or only the labels."""
        chains: dict[str, set[Span]] = {}
        for mention in self.stored()["mentions"]:
            chains.setdefault(mention["entity"], set()).add(Span(*mention["spans"][0]))
        gold = ({m.spans[0] for m in chain} for chain in self.gold.annotation.chains.values())
        differing = set(map(frozenset, chains.values())) ^ set(map(frozenset, gold))
        return sorted(map(sorted, differing))
