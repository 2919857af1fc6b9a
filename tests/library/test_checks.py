from dataclasses import replace

import pytest

from coref import editing
from coref.checks import problems
from coref.editing.commands import NOT_A_MENTION, AddMention, Dismiss, SetCanonical, SetMembers
from coref.languages import language_for
from coref.languages.occurrences import Occurrences
from coref.text import Span
from tests.support import chains, marked


def after(document, command):
    context = editing.Context(document.text.content, language_for(document.language))
    return replace(document, annotation=editing.apply(command, document.annotation, context))


def found(document):
    return [problem.check.name for problem in problems(document)]


@pytest.mark.parametrize(
    ("text", "check", "fixed"),
    [
        ("[मीरा|P] आई। उसने गाया।", "untagged_pronoun", [["मीरा"], ["उसने"]]),
        ("[उसकी बहन|P] आई।", "untagged_pronoun", [["उसकी बहन"], ["उसकी"]]),
        ("किसानों ने गाया।", "untagged_noun", [["किसानों"]]),
        ("[मीरा|P] आई। मीरा हँसी।", "untagged_name", [["मीरा", "मीरा"]]),
        ("[जयपुर|L] में [जयपुर पुलिस|O] है।", "untagged_name", [["जयपुर", "जयपुर"], ["जयपुर पुलिस"]]),
        ("सरपंच [हरिराम|P] आए।", "split_title", [["सरपंच हरिराम"]]),
        ("[हरिराम|P] जी आए।", "split_title", [["हरिराम जी"]]),
        ("[सरपंच|P] [हरिराम|P] आए।", "split_title", [["सरपंच हरिराम"]]),
        ("[सोनपुर|L] के [सरपंच हरिराम|P] आए।", "joined_title", [["सोनपुर"], ["सरपंच", "हरिराम"]]),
        ("[[सोनपुर|L] के सरपंच हरिराम|P] आए।", "joined_title", [["सोनपुर"], ["सरपंच", "हरिराम"]]),
        ("[मीरा ने|P] गाया।", "ragged_edge", [["मीरा"]]),
        ("आओ, [“मीरा,|P] गाओ।", "ragged_edge", [["मीरा"]]),
        ("आओ[।|P]", "ragged_edge", []),
        ("[नदी|] बही।", "untyped", [["नदी"]]),
    ],
)
def test_a_check_finds_its_fault_and_its_fix_leaves_none(text, check, fixed):
    document = marked(text)
    problem = next(p for p in problems(document) if p.check.name == check)
    mended = after(document, problem.finding.fix)
    assert chains(mended) == fixed
    assert found(mended) == ["only_pronouns"] * (check == "untagged_pronoun")


@pytest.mark.parametrize(
    ("text", "check", "fixed"),
    [
        ("[বিনু|P] এল। বিনুকে ডাকো।", "untagged_name", [["বিনু", "বিনুকে"]]),
        ("[বিনু|P] এল। তাহাকে ডাকো।", "untagged_pronoun", [["বিনু"], ["তাহাকে"]]),
        ("ছেলেটিকে ডাকো।", "untagged_noun", [["ছেলেটিকে"]]),
        ("জমিদার [হরিনাথ|P] এলেন।", "split_title", [["জমিদার হরিনাথ"]]),
        ("[করিম|P] সাহেবকে ডাকো।", "split_title", [["করিম সাহেবকে"]]),
        ("[হরেন|P] [বাবুর|P] ঘুড়ি।", "split_title", [["হরেন বাবুর"]]),
        ("[সোনাপুরের|L] [জমিদার হরিনাথ|P] এলেন।", "joined_title", [["সোনাপুরের"], ["জমিদার", "হরিনাথ"]]),
        ("[বিনুর সঙ্গে|P] চলো।", "ragged_edge", [["বিনুর"]]),
    ],
)
def test_the_checks_see_through_bengali_endings(text, check, fixed):
    document = marked(text, "bn")
    problem = next(p for p in problems(document) if p.check.name == check)
    mended = after(document, problem.finding.fix)
    assert chains(mended) == fixed
    assert found(mended) == ["only_pronouns"] * (check == "untagged_pronoun")


@pytest.mark.parametrize(
    "text",
    [
        "[মাকে|P] [বিনু|P] ডাকল।",
        "[ছেলেরা|P] [বিনুকে|P] ডাকল।",
        "[বিনুকে|P] [সাহেব|P] ডাকলেন।",
        "[হরেন বাবু|P] [বিনুকে|P] ডাকলেন।",
        "[সোনাপুরের|L] [জমিদার|P:a] [হরিনাথ|P:a] এলেন।",
        "তাই সে সময় বৃষ্টি হল।",
    ],
)
def test_bengali_that_follows_the_guidelines_is_left_alone(text):
    assert found(marked(text, "bn")) == []


@pytest.mark.parametrize("words", ["किसान", "गरीब किसान"])
def test_words_that_were_refused_as_a_mention_are_not_called_untagged(words):
    document = marked(f"{words} आए।")
    assert found(document) == ["untagged_noun"]
    refusal = Dismiss(check=NOT_A_MENTION, spans=(Span(0, len(words)),))
    assert found(after(document, refusal)) == []


def test_an_entity_of_pronouns_alone_is_flagged_until_it_is_dismissed_once():
    document = marked("मैं आया। [मुझे|P:a] [मीरा|P:b] मिली। [वह|P:b] [मुझसे|P:a] बोली।")
    assert found(document) == ["untagged_pronoun", "only_pronouns"]
    narrator = document.annotation.mentions[0].entity
    document = after(document, problems(document)[1].finding.fix)
    earlier = AddMention(id="first", spans=(Span(0, 3),), text="मैं", entity=narrator)
    assert found(after(document, earlier)) == []


def test_a_plural_pronoun_with_members_says_who_it_is():
    document = marked("[मीरा|P] और [गीता|P] आईं। [वे|P] बैठीं।")
    *members, plural = (mention.entity for mention in document.annotation.mentions)
    assert found(document) == ["only_pronouns"]
    assert found(after(document, SetMembers(entity=plural, members=tuple(members)))) == []


def test_a_pronoun_is_not_canonical_where_there_is_a_name():
    document = marked("[मीरा|P:a] आई। [वह|P:a] हँसी।")
    [problem] = problems(after(document, SetCanonical(mention="m2")))
    assert problem.finding.fix == SetCanonical(mention="m1")


@pytest.mark.parametrize(
    "text",
    [
        "[सोनपुर|L] के [सरपंच|P:a] [हरिराम|P:a] आए।",
        "[राम सिंह|P] आए। [राम|P] गए।",
        "उस दिन सरकारी काम के साथ यह हुआ।",
        "[डॉ. राव|P] और [चाय वाले|P] आए।",
        "[वह आदमी|P] आया।",
        "[कमला|P] ने कमल तोड़ा।",
    ],
)
def test_what_follows_the_guidelines_is_left_alone(text):
    assert found(marked(text)) == []


APART = ["भारत", "उप-प्रधानमंत्री", "सरदार पटेल"]


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("[भारत|L] के [उप-प्रधानमंत्री|P:a] [सरदार पटेल|P:a] आए।", APART),
        ("[भारत|L] के [उप-प्रधानमंत्री|P] [सरदार पटेल|P] आए।", APART),
        ("[भारत|L] के उप-प्रधानमंत्री [सरदार पटेल|P] आए।", APART),
        ("[भारत|L] के पहले उप-प्रधानमंत्री [सरदार पटेल|P] आए।", APART),
        ("[भारत|L] के [उप-प्रधानमंत्री सरदार पटेल|P] आए।", APART),
        ("[[भारत|L] के उप-प्रधानमंत्री सरदार पटेल|P] आए।", APART),
        ("[भारत|L] के [उप-प्रधानमंत्री|P] सरदार [पटेल|P] आए।", APART),
        ("[भारत|L] के [उप-प्रधानमंत्री सरदार पटेल ने|P] कहा।", APART),
        ("[भारत|L] के उप-[प्रधानमंत्री सरदार पटेल|P] आए।", APART),
        ("[भारत|L] के [प्रधानमंत्री पंडित नेहरू|P] आए।", ["भारत", "प्रधानमंत्री", "पंडित नेहरू"]),
        ("[भारत|L] के [मंत्री|P] और [नेता|P] [पटेल|P] आए।", ["भारत", "मंत्री", "नेता", "पटेल"]),
        ("उप-प्रधानमंत्री [सरदार पटेल|P] आए।", ["उप-प्रधानमंत्री सरदार पटेल"]),
        ("[उप-प्रधानमंत्री|P] [सरदार|P] [पटेल|P] आए।", ["उप-प्रधानमंत्री सरदार पटेल"]),
        ("उप-प्रधानमंत्री [सरदार पटेल ने|P] कहा।", ["उप-प्रधानमंत्री सरदार पटेल"]),
        ("[पटेल|P] आए। श्री पटेल गए।", ["पटेल", "श्री पटेल"]),
        (
            "[उप-प्रधानमंत्री सरदार पटेल|P] आए। [भारत|L] के उप-प्रधानमंत्री सरदार पटेल गए।",
            ["उप-प्रधानमंत्री सरदार पटेल", *APART],
        ),
    ],
)
def test_fixes_make_only_the_spans_of_the_papers_guidelines(text, mentions):
    def tagged(document):
        return [m.spans[0].of(document.text.content) for m in document.annotation.mentions]

    document = marked(text)
    for problem in problems(document):
        assert set(tagged(after(document, problem.finding.fix))) <= {*tagged(document), *mentions}
    for _ in mentions:
        if listed := problems(document):
            document = after(document, listed[0].finding.fix)
    assert (tagged(document), found(document)) == (mentions, [])


def test_a_dismissed_problem_stays_away():
    document = marked("किसान आए। किसान गए।")
    first, second = problems(document)
    dismissal = Dismiss(check=first.check.name, spans=first.finding.spans)
    assert problems(after(document, dismissal)) == [second]


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("[लड़का|] लड़के लडकों लकड़ी लड़की", "hi", ["लड़के", "लडकों"]),
        ("[রতন|] রতনকে রতনের যতন", "bn", ["রতনকে", "রতনের"]),
        ("[मैं|] मुझे हम", "hi", ["मुझे"]),
    ],
)
def test_occurrences_include_inflected_forms(text, language, expected):
    document = marked(text, language)
    occurrences = Occurrences(document.text, language_for(language))
    runs = occurrences.others(document.annotation.mentions[0].spans[0])
    assert [document.text.words[run[0]] for run in runs] == expected
