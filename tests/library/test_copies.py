"""What counts as the same text."""

import unicodedata

import pytest
import regex

import coref
from coref.text.copies import group_copies
from tests.support import story_text

STORY, OTHER = story_text("hi-well"), story_text("hi-king")
WORDS = STORY.split()

COPIES = {
    "spacing": "\r\n".join(WORDS).replace("उसने", "उस ने"),
    "normalisation": unicodedata.normalize("NFD", STORY).replace("ँ", "ं").replace("्", "्\u200d"),
    "punctuation": regex.sub(r"\p{P}", " . ", STORY),
    "a corrected word": " ".join([*WORDS[:40], "गीता", *WORDS[41:]]),
    "one word in ten": " ".join(word if n % 10 else "गीता" for n, word in enumerate(WORDS)),
    "a title": f"पुराना कुआँ\nलेखक अज्ञात\n\n{STORY}",
    "an excerpt": " ".join(WORDS[50:80]),
    "a collection": story_text("hi-ticket") + STORY,
}


@pytest.mark.parametrize("way", COPIES)
def test_a_copy_is_the_same_text(way):
    assert COPIES[way] != STORY
    assert group_copies([STORY, OTHER, COPIES[way]]) == [[0, 2], [1]]


def test_a_shared_phrase_does_not_make_a_copy():
    phrase = " ".join(WORDS[:8])
    assert group_copies([STORY, phrase, f"{phrase} {OTHER}"]) == [[0], [1], [2]]


def test_texts_of_a_few_letters_are_compared_whole():
    assert group_copies(["राम आया।", "सीता आई।", "राम  आया", "…"]) == [[0, 2], [1], [3]]


def test_two_excerpts_are_joined_by_their_whole():
    first, last = " ".join(WORDS[:60]), " ".join(WORDS[-60:])
    assert group_copies([first, last]) == [[0], [1]]
    assert group_copies([first, last, STORY]) == [[0, 1, 2]]


def test_news_items_on_the_same_events_are_different_texts(shared):
    documents = coref.read(shared / "corpora/hindi/train.conllu")
    assert len(group_copies(document.text.content for document in documents)) == 148
