from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import coref
from coref.adjudication import adjudicate
from coref.languages import language_for
from coref.metrics.differences import differences
from tests.library.annotations import CONTENT, annotations, meaning
from tests.support import marked

HINDI = language_for("hi")
teams = st.lists(annotations(), min_size=2, max_size=4)


def go_through(sides, choose, content=CONTENT):
    answers = {}
    while (outcome := adjudicate(sides, answers, content, HINDI)).open:
        outcome.annotation.validate(len(content))
        answers[outcome.open[-1].key] = choose(outcome.open[-1]).key
    assert outcome.later == 0
    return outcome


def siding_with(who):
    def choose(question):
        (option,) = (option for option in question.options if who in option.by)
        return option

    return choose


def told(*versions, choose):
    documents = [marked(version) for version in versions]
    return go_through([d.annotation for d in documents], choose, documents[0].text.content)


def topics(outcome):
    return [question.topic for question, _ in outcome.answered]


@given(teams, st.integers(0, 3))
def test_always_siding_with_one_annotator_gives_their_layer(sides, who):
    who %= len(sides)
    assert meaning(go_through(sides, siding_with(who)).annotation) == meaning(sides[who])


@given(annotations(), st.integers(2, 4))
def test_identical_layers_ask_nothing(annotation, people):
    outcome = adjudicate([annotation] * people, {}, CONTENT, HINDI)
    assert (outcome.open, meaning(outcome.annotation)) == ([], meaning(annotation))


@given(teams, st.randoms(use_true_random=False))
def test_any_answers_give_a_consistent_result_and_none_is_wasted(sides, random):
    asked = []

    def choose(question):
        asked.append(question.key)
        return random.choice(question.options)

    outcome = go_through(sides, choose)
    outcome.annotation.validate(len(CONTENT))
    assert sorted(asked) == sorted(question.key for question, _ in outcome.answered)


def test_a_chain_that_one_person_split_is_one_question_either_way():
    whole = "[मीरा|P:a] आई। [वह|P:a] बैठी। [लड़की|P:a] हँसी। [वह|P:a] गई।"
    split = "[मीरा|P:a] आई। [वह|P:a] बैठी। [लड़की|P:b] हँसी। [वह|P:b] गई।"
    for who in (0, 1):
        outcome = told(whole, split, choose=siding_with(who))
        assert (topics(outcome), len(outcome.annotation.entities)) == (["link"], 1 + who)


def test_joining_entities_of_two_types_asks_which_is_right():
    joined, apart = "[जयपुर|P:a] बड़ा है। [शहर|P:a] सोया।", "[जयपुर|L] बड़ा है। [शहर|P] सोया।"

    def choose(question):
        return next((o for o in question.options if o.label == "Location"), question.options[0])

    outcome = told(joined, apart, choose=choose)
    assert topics(outcome) == ["link", "type"]
    assert [entity.type for entity in outcome.annotation.entities] == ["LOCATION"]


def test_a_mention_that_was_in_an_entity_of_another_type_is_one_question():
    right = "[मीरा|P:a] [जयपुर|L:b] गई। [वह|P:a] हँसी।"
    outcome = told(right, right.replace("वह|P:a", "वह|L:b"), choose=siding_with(0))
    assert topics(outcome) == ["link"]


def test_a_name_that_someone_made_canonical_is_not_dropped_unasked():
    text = marked("[लड़की|P:a] आई। [मीरा|P:a] हँसी।")
    [noun, _name], [entity] = text.annotation.mentions, text.annotation.entities
    joined = text.annotation.updated(entities=[replace(entity, canonical=noun.id)])
    apart = marked("[लड़की|P] आई। [मीरा|P] हँसी।").annotation
    outcome = go_through([joined, apart], siding_with(0), text.text.content)
    assert topics(outcome) == ["link", "canonical"]


def test_an_entity_that_one_person_missed_is_one_question():
    outcome = told("[मीरा|P:a] आई। [वह|P:a] बैठी।", "मीरा आई। वह बैठी।", choose=siding_with(0))
    assert (topics(outcome), len(outcome.annotation.mentions)) == (["mention"], 2)


def test_a_kept_mention_joins_the_entity_in_which_its_annotator_had_it():
    outcome = told("[मीरा|P:a] आई। [वह|P:a] बैठी।", "[मीरा|P:a] आई। वह बैठी।", choose=siding_with(0))
    assert (topics(outcome), len(outcome.annotation.entities)) == (["mention"], 1)


def test_two_boundaries_can_both_be_kept():
    def both(question):
        return next(option for option in question.options if option.key == "all")

    outcome = told("[जयपुर|L:a] पुलिस आई।", "[जयपुर पुलिस|O:a] आई।", choose=both)
    assert topics(outcome) == ["boundary"]
    assert [entity.type for entity in outcome.annotation.entities] == ["ORGANIZATION", "LOCATION"]


def test_links_wait_until_the_mentions_are_settled():
    one, other = marked("[अली|P:a] [वह|P:a] [घर|L:c]"), marked("[अली|P:a] [वह|P:b] घर")
    outcome = adjudicate([one.annotation, other.annotation], {}, one.text.content, HINDI)
    assert ([question.topic for question in outcome.open], outcome.later) == (["mention"], 1)


def test_the_keys_under_which_answers_are_stored_do_not_change():
    outcome = told(
        "[मीरा|P:a] [जयपुर|L:b] आई। [वह|P:a] [छोटी लड़की|P:a] थी। [पुलिस|O:c] [घर|L:d] आई।",
        "[मीरा|P:a] जयपुर आई। [वह|P:b] छोटी [लड़की|P:a] थी। [पुलिस|P:c] [घर|L:d] आई।",
        choose=siding_with(0),
    )
    assert [(q.topic, q.key, option.key) for q, option in outcome.answered] == [
        ("mention", "01b5852c7e34", "01b5852c7e34"),
        ("boundary", "c5639c3d7f6a", "5bde729b6957"),
        ("link", "355db7561844", "efac40e4708b7"),
        ("type", "877bd9ec142b", "aa9746ee15d3"),
    ]


@pytest.mark.filterwarnings("ignore::coref.Note")
@pytest.mark.parametrize("who", [0, 1])
def test_two_peoples_real_annotations_merge_into_either(shared, who):
    folders = (shared / f"formats/mmax2/parcor-pt-{name}" for name in ("main", "second"))
    documents = [coref.read(folder)[0] for folder in folders]
    sides, content = [d.annotation for d in documents], documents[0].text.content
    outcome = go_through(sides, siding_with(who), content)
    assert meaning(outcome.annotation) == meaning(sides[who])
    assert len(outcome.answered) < len(differences(*sides, content))


@settings(max_examples=40)
@given(teams, st.randoms(use_true_random=False))
def test_no_answer_drops_or_divides_what_is_shown_as_agreed(sides, random):
    agreed = adjudicate(sides, {}, CONTENT, HINDI).agreed
    result = go_through(sides, lambda question: random.choice(question.options)).annotation
    entity_at = {mention.spans: mention.entity for mention in result.mentions}
    for chain in agreed:
        assert len({entity_at[mention.spans] for mention in chain}) == 1
