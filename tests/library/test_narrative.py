"""What stories have and news lacks: dialogue, kinship terms and minor actors."""

import pytest

from coref.languages import language_for
from coref.resolvers import Evidence
from coref.resolvers.link.coverage import is_thorough
from coref.resolvers.link.turns import turns_in
from coref.suggesters.resolution import resolve
from coref.suggestions import Options
from coref.text.normalization import normalize
from tests.support import chains, marked, run_resolver


@pytest.mark.parametrize(
    ("language", "gold"),
    [
        ("hi", "“[मैं|P:a] जाऊँगी,” [गीता|P:a] ने [मोहन|P:b] से कहा। “[तुम|P:b] रुको।”"),
        (
            "hi",
            "[मोहन|P:a] ने [गीता|P:b] से पूछा, “[तुम|P:b] कहाँ थीं?”\n\n“[मैं|P:b] यहीं थी। और [तुम|P:a]?”",
        ),
        ("hi", "[गीता|P:a] आई। [मोहन|P:b] बोला—[गीता|P:a], [तुम|P:a] [मेरे|P:b] साथ चलो।"),
        ("hi", "[मोहन|P:a] की [माँ|P:b] आई। [गीता|P:c] की [माँ|P:d] भी आई।"),
        ("hi", "[मोहन|P:a] की [माँ|P:b] आई। [गीता|P:c] हँसी। [मोहन|P:a] की [अम्मा|P:b] बैठी।"),
        ("hi", "[लड़की|P:a] का नाम [गौरी|P:a] था।"),
        ("hi", "[धोबी|P:a] आया। [कुम्हार|P:b] बैठा था। [माली|P:c] चला गया।"),
        ("hi", "[लड़का|P:a] आया। [लड़की|P:b] हँसी।"),
        ("bn", "[গৌরী|P:a] নামে [এক মেয়ে|P:a] ছিল।"),
        ("bn", "[হরিহর|P:a] আসিলেন। [গোপাল|P:b] বসিল। [তিনি|P:a] হাসিলেন।"),
        ("bn", "[ডাক্তার|P:a] হেসে [গোপালকে|P:b] বললেন, “[আমি|P:a] [তোমাকে|P:b] চিনি।”"),
    ],
)
def test_a_passage_is_resolved(language, gold):
    document = marked(gold, language)
    assert chains(resolve(document)[0]) == chains(document)


@pytest.mark.parametrize(
    ("language", "text", "spoken"),
    [
        ("hi", "“रुको,” मोहन ने कहा, “अभी मत जाओ।”", [["“रुको,”", "“अभी मत जाओ।”"]]),
        ("hi", "मोहन बोला—चलो। देर हुई।\n\nसब चले।", [["—चलो। देर हुई।"]]),
        ("hi", "मोहन ने कहा कि देर हुई। सब चले।", [["कि देर हुई।"]]),
        ("hi", "मोहन ‘गोदान’ पढ़ता था।", []),
        ("bn", "গোপাল। এসো।\n\nবৃষ্টি নামল।\n\nগোপাল। বসো।", [["। এসো।"], ["। বসো।"]]),
    ],
)
def test_turns_of_speech_are_found(language, text, spoken):
    text = marked(text, language).text
    assert spoken == [
        [text.content[text.tokens[s[0]].start : text.tokens[s[-1]].end] for s in turn.stretches]
        for turn in turns_in(text, language_for(language))
    ]


def test_another_owner_speaks_against_a_repeated_noun():
    def best(owner):
        evidence = Evidence(marked(f"[मोहन|P] का [घर|L] पास था। [{owner}|P] का [घर|L] दूर था।"))
        return run_resolver("mln", evidence, Options()).links[-1]

    assert best("गीता").probability < 0.8 < best("मोहन").probability
    assert "“घर” and “घर” are different actors’." in map(str, best("गीता").doubts)


def test_a_document_is_thorough_if_it_tags_its_minor_actors_as_far_as_it_goes():
    assert is_thorough(Evidence(marked("[धोबी|P] आया। [माली|P] बैठा। कुम्हार गया।")))
    partial = marked("[धोबी|P] आया। माली बैठा। [कुम्हार|P] गया।")
    assert not is_thorough(Evidence(partial))


@pytest.mark.parametrize(
    "forms",
    [
        "ছেলে ছেলেটিকে ছেলেদের ছেলেরা",
        "মেয়ে মেয়ের মেয়েটি মেয়েদের",
        "ভাই ভাইকে ভাইয়ের",
        "বিদ্যালয় বিদ্যালয়ে বিদ্যালয়ের",
        "হামিদ হামিদের হামিদকে",
        "মাস্টার মাস্টারের মাস্টারমশাই",
    ],
)
def test_the_forms_of_a_bengali_noun_have_one_stem(forms):
    assert len({language_for("bn").stem(normalize(form)) for form in forms.split()}) == 1


def test_a_compound_that_ends_in_a_word_for_a_person_is_one_and_is_no_genitive():
    bengali = language_for("bn")
    assert bengali.type_of_noun(normalize("হেডমাস্টারের")) == "PERSON"
    assert bengali.is_genitive(normalize("হেডমাস্টারের"))
    assert not bengali.is_genitive(normalize("হেডমাস্টার"))
    assert language_for("hi").type_of_noun("शास्त्री") is None
