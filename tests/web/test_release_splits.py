from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from annotator.releases.splits import split_documents

USUAL = {"train": 80, "dev": 10, "test": 10}

corpora = st.lists(st.sampled_from(["story", "news", "letter", ""]), max_size=80)
shares = st.tuples(st.integers(0, 50), st.integers(0, 50)).map(
    lambda held: {"train": 100 - sum(held), "dev": held[0], "test": held[1]}
)


def split(genres, earlier=None, shares=USUAL, seed=0, pairs=()):
    copies = {a: {b for pair in pairs if a in pair for b in pair} for pair in pairs for a in pair}
    return split_documents(
        dict(enumerate(genres)), earlier=earlier or {}, copies=copies, shares=shares, seed=seed
    )


def test_each_genre_is_shared_out_alike():
    genres = ["story"] * 30 + ["news"] * 10 + [f"rare {number}" for number in range(20)]
    placed = Counter((genres[document][:4], part) for document, part in split(genres).items())
    assert [[placed[genre, part] for part in USUAL] for genre in ("stor", "news", "rare")] == [
        [24, 3, 3],
        [8, 1, 1],
        [16, 2, 2],
    ]


def test_the_seed_decides():
    genres = ["story"] * 30
    assert split(genres, seed=1) == split(genres, seed=1) != split(genres, seed=2)


def test_a_tiny_corpus_fills_train_first_and_then_leaves_no_split_empty():
    assert list(split([""]).values()) == ["train"]
    assert sorted(split([""] * 3).values()) == ["dev", "test", "train"]


def test_new_documents_make_up_for_what_earlier_releases_left_short():
    placed = split(["story"] * 10, earlier=dict.fromkeys(range(8), "train"))
    assert sorted([placed[8], placed[9]]) == ["dev", "test"]


@given(corpora, shares, st.integers(0, 9))
def test_every_split_and_genre_is_near_its_share(genres, shares, seed):
    placed = split(genres, shares=shares, seed=seed)
    assert placed.keys() == set(range(len(genres)))
    for genre in [None, *set(genres)]:
        parts = [part for document, part in placed.items() if genre in (None, genres[document])]
        for part, share in shares.items():
            assert abs(parts.count(part) - len(parts) * share / 100) < 2
            assert share or part not in parts


@given(corpora, corpora, shares)
def test_a_document_stays_where_it_was_released(first, added, shares):
    earlier = split(first)
    later = split(first + added, earlier, shares, seed=1)
    assert later.items() >= earlier.items()
    assert len(later) == len(first + added)


def test_a_text_whose_parts_were_released_in_two_splits_is_left_out():
    earlier = {0: "train", 1: "test"}
    assert split([""] * 4, earlier, pairs=[(0, 2), (1, 2), (1, 3)]) == earlier | {3: "test"}


@given(st.lists(st.tuples(st.integers(0, 19), st.integers(0, 19)), max_size=15), st.integers(0, 20))
def test_copies_are_never_in_two_splits_and_no_document_moves(pairs, released):
    earlier = split([""] * released, shares={"train": 40, "dev": 30, "test": 30})
    placed = split([""] * 20, earlier, pairs=pairs)
    assert all(placed[a] == placed[b] for a, b in pairs if a in placed and b in placed)
    assert all(earlier.get(document, part) == part for document, part in placed.items())
    left_out = set(range(20)) - placed.keys()
    assert left_out <= ({document for pair in pairs for document in pair} if released else set())
