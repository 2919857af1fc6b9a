"""A language model's answers, and its endpoint's faults."""

import os
import time
import traceback
from dataclasses import replace
from email.utils import formatdate
from threading import Event

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator import filecommands
from coref import formats
from coref.annotation.scheme import PAPER, Scheme, Type
from coref.errors import InputError
from coref.llm import answers, client, prompts
from coref.llm.client import Answer, Client, ContextError, SlowError
from coref.llm.endpoint import Endpoint, endpoint_in
from coref.llm.prompts import Briefing
from coref.llm.reading import Reading, annotation_of, step
from tests.cast import AUTHORS
from tests.language_model import KEY, completion, failure, sentences_in
from tests.support import chains, marked, read_file, story_markup

TALK = marked('सीता ने मोहन से कहा, "मैं तुम्हारे घर आऊँगी।"\n\nवह हँसा, पर वह नहीं हँसी।')
FIRST = "1 [sita>mohan] सीता=sita:P; मोहन=mohan:P; मैं=sita; तुम्हारे=mohan; घर=L"
SECOND = "2 वह#1=mohan; वह#2=sita"
RIGHT = [["सीता", "मैं", "वह"], ["मोहन", "तुम्हारे", "वह"], ["घर"]]
HELLO = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "1 मीरा"}]


def read(document, ask, briefing=Briefing("hi", speakers=True), **start):  # noqa: B008
    reading = Reading(**start)
    while not reading.is_finished(document.text):
        reading = step(reading, document.text, briefing, ask)
    found = replace(document, annotation=annotation_of(reading, document.text, "hi"))
    found.validate()
    return found, reading


class Script(list):
    """Answers in turn, and lists the requests."""

    def __init__(self, *replies):
        self.replies = list(replies)

    def __call__(self, turns, most_tokens):
        self.append((turns, most_tokens))
        if isinstance(reply := self.replies.pop(0), Exception):
            raise reply
        return Answer(reply) if isinstance(reply, str) else reply


def test_an_answer_becomes_entities_and_speech_whatever_stands_around_it():
    found, reading = read(
        TALK, Script(f"<think>\n2 no\n</think>Here:\n```\n{FIRST}\n{SECOND}\n```")
    )
    assert (chains(found), reading.dropped) == (RIGHT, 0)
    [speech] = found.annotation.speeches
    assert [e.type for e in found.annotation.entities] == ["PERSON", "PERSON", "LOCATION"]
    assert (speech.speaker, speech.addressee) == ("e1", "e2")
    assert not read(TALK, Script(f"{FIRST}\n{SECOND}"), Briefing("hi"))[0].annotation.speeches


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("", "missing"),
        ("2 राम=mohan", "no such whole tokens"),
        ("2 हँस=mohan", "no such whole tokens"),
        ("2 वह=mohan", "stand 2 time"),
        ("2 वह#3=mohan", "stand 2 time"),
        ("2 वह#1=ram", "no type"),
        ("2 वह#1=mohan:L", "another type"),
        ("2 वह#1=ram:DOG", "types are P, L, O"),
        ("2 [ram>sita] -", "“ram” in the brackets"),
        ("2 वह हँसा", "is not like"),
    ],
)
def test_a_fault_is_sent_back_once_and_then_dropped_with_a_count(line, fault):
    script = Script(f"{FIRST}\n{line}", f"1 -\n{SECOND}")
    found, reading = read(TALK, script)
    assert (chains(found), reading.dropped) == (RIGHT, 0)
    assert fault in script[1][0][-1]["content"]
    found, reading = read(TALK, Script(f"{FIRST}\n{line}", line))
    assert (len(found.annotation.mentions), reading.dropped) == (5, 1)


def test_mentions_nest_and_are_matched_in_any_spelling_and_by_the_projects_types():
    scheme = Scheme((*PAPER.types, Type("T9", "पशु")))
    document = marked("राम लाल ने राम से \u095bेबरा लिया।")
    line = "१. राम लाल=a:P; राम=b:person; ज\u093cेबरा=पशु; लाल ने=P"
    found, reading = read(document, Script(line, line), Briefing("hi", scheme))
    assert [m.spans[0].start for m in found.annotation.mentions] == [0, 11, 18]
    assert (found.annotation.entities[-1].type, reading.dropped) == ("T9", 1)


@given(st.lists(st.sampled_from([*"=;:#[>]12 PL?", "\n1 ", "\n2 ", "वह", "सीता=a:P;", "घर", "a"])))
def test_any_answer_gives_a_valid_annotation_on_whole_tokens(pieces):
    found, _ = read(TALK, lambda turns, most: Answer("1 " + "".join(pieces)))
    assert {m.spans[0] for m in found.annotation.mentions} <= set(TALK.text.tokens)


def test_gold_that_is_written_as_an_answer_is_read_back_the_same():
    story = marked(story_markup("hi-king"))
    everything = range(len(story.text.sentences))
    written = answers.write(story.annotation, story.text, everything, PAPER, False)
    assert chains(read(story, Script(written), size=10_000)[0]) == chains(story)
    assert prompts.example_in(story, PAPER, False, unlike=TALK.text)
    assert not prompts.example_in(story, PAPER, False, unlike=story.text)


def test_a_cut_off_answer_keeps_its_whole_lines_and_the_rest_gets_the_entities_so_far():
    script = Script(Answer(f"{FIRST}\n2 वह#1=sita", cut_off=True), SECOND)
    assert chains(read(TALK, script)[0]) == RIGHT
    asked = script[1][0][1]["content"]
    assert "sita:P = सीता / मैं" in asked
    assert asked.endswith("Sentences:\n2 वह हँसा , पर वह नहीं हँसी ।")


def test_a_model_that_thinks_gets_more_room_up_to_a_bound():
    thought = Answer("<think>Hm", cut_off=True)
    assert chains(read(TALK, script := Script(thought, f"{FIRST}\n{SECOND}"))[0]) == RIGHT
    assert script[1][1] > script[0][1] + 1000
    with pytest.raises(InputError, match="cut off before they begin"):
        read(TALK, Script(*[thought] * 4))


def test_windows_shrink_to_fit_the_context_or_the_time():
    assert chains(read(TALK, Script(ContextError(), FIRST, SECOND))[0]) == RIGHT
    assert read(TALK, Script(FIRST, ContextError()))[1].dropped == 1
    with pytest.raises(InputError, match="context is too small"):
        read(TALK, Script(ContextError(), ContextError()))
    script = Script(*[SlowError()] * 3)
    with pytest.raises(InputError, match="timed out"):
        read(marked("वह आया। " * 200), script)
    assert [len(sentences_in({"messages": turns})) for turns, _ in script] == [100, 50, 25]


@pytest.mark.parametrize(
    ("reply", "cause", "tries"),
    [
        (failure(401, "Incorrect API key provided."), "refused the key", 1),
        (failure(403), "refused access", 1),
        (failure(404, "The model `tiny` does not exist."), "no model “tiny”", 1),
        (failure(404, 'model "tiny" not found, try pulling it first'), "no model “tiny”", 1),
        (failure(404, "File Not Found"), "ends in /v1", 1),
        ((200, b"<html>", {}), "OpenAI-compatible", 1),
        ((200, b"[" * 100_000, {}), "OpenAI-compatible", 1),
        ((200, b" " * (3 << 20), {}), "too large", 1),
        (failure(307, Location="/elsewhere"), "does not follow", 1),
        (failure(429, "insufficient_quota"), "quota", 1),
        (failure(429, Retry_After="3600"), "wait of 60 minutes", 1),
        (failure(429, Retry_After="soon"), "rate limit", 6),
        (failure(503, "Loading model"), "HTTP 503", 6),
        (failure(400, "This model's maximum context length is 4096 tokens."), "context", 1),
        (failure(500, "Context size has been exceeded."), "context", 1),
        (completion("1 -", prompt_tokens=4096), "context", 1),
        (failure(400), "HTTP 400", 1),
        (None, "cannot be reached", 6),
    ],
)
def test_a_fault_is_named_and_the_key_is_not(stand_in, reply, cause, tries):
    stand_in.replies += [reply] * 9
    waits = []
    with pytest.raises(InputError, match=cause) as raised:
        Client(stand_in.endpoint, waits.append).ask(HELLO, 10)
    assert (len(stand_in.requests), len(waits), sorted(waits)) == (tries, tries - 1, waits)
    assert KEY not in "".join(traceback.format_exception(raised.value)) + repr(stand_in.endpoint)


def test_the_client_waits_as_it_is_told_and_leaves_out_what_a_model_refuses(stand_in):
    stand_in.replies += [
        failure(429, Retry_After="7"),
        failure(503, Retry_After=formatdate(time.time() + 100, usegmt=True)),
        failure(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."),
        failure(400, "Unsupported value: 'temperature'"),
        completion(f"1 \0मीरा={KEY}:P"),
    ]
    waits = []
    assert Client(stand_in.endpoint, waits.append).ask(HELLO, 10) == ("1 मीरा=…:P", False, 110)
    assert (waits[0], 20 < waits[1] <= 100) == (7, True)
    last = stand_in.requests[-1]
    assert last.keys() == {"model", "messages", "max_completion_tokens", "path", "headers"}
    assert last["path"] == "/v1/chat/completions"
    assert last["headers"]["Authorization"] == f"Bearer {KEY}"


def test_a_silent_server_times_out(stand_in, monkeypatch):
    monkeypatch.setattr(client, "SECONDS_TO_ANSWER", 0.01)
    over = Event()
    stand_in.replies.append(lambda request: over.wait() and None)
    with pytest.raises(SlowError):
        Client(stand_in.endpoint, pytest.fail).ask(HELLO, 10)
    over.set()


def test_settings_arrive_as_they_are_or_are_refused_without_being_quoted():
    good = {
        "PAATRA_LLM_URL": "https://a.invalid/v1/",
        "PAATRA_LLM_MODEL": "m",
        "PAATRA_LLM_KEY": KEY,
    }
    assert (endpoint_in({}), endpoint_in(good)) == (
        None,
        Endpoint("https://a.invalid/v1", "m", KEY),
    )
    for name, value in (
        ("URL", f"https://me:{KEY}@a.invalid"),
        ("URL", f"https://a.invalid/v1?key={KEY}"),
        ("URL", "a.invalid:8000"),
        ("MODEL", ""),
        ("KEY", f"{KEY}\nmore"),
    ):
        with pytest.raises(InputError, match=f"PAATRA_LLM_{name}") as raised:
            endpoint_in(good | {f"PAATRA_LLM_{name}": value})
        assert KEY not in str(raised.value)


def test_the_commands_use_it_and_go_on_after_a_failure(stand_in, tmp_path, monkeypatch, capsys):
    for name, value in zip(("URL", "MODEL", "KEY"), vars(stand_in.endpoint).values(), strict=True):
        monkeypatch.setenv(f"PAATRA_LLM_{name}", value)
    source, out = tmp_path / "in.conllu", tmp_path / "out.conllu"
    source.write_bytes(formats.write([marked(AUTHORS)], formats.FORMATS["corefud"]).data)
    resolve = [str(source), "--output", str(out), "--language", "hi", "--resolver", "llm"]
    stand_in.replies += [completion("1 मीरा=meera:P\n2 उस", "length"), failure(401)]
    with pytest.raises(SystemExit, match="refused the key"):
        filecommands.run("resolve", resolve)
    filecommands.run("resolve", resolve)
    assert list(sentences_in(stand_in.requests[-1])) == ["2", "3", "4"]
    assert chains(read_file(out).documents[0]) == chains(marked(AUTHORS))
    filecommands.run("resolve", [*resolve, "--mentions", "detect"])
    assert len(read_file(out).documents[0].annotation.mentions) == 7
    filecommands.run("evaluate", [str(out), "--language", "hi", "--llm"])
    assert ["llm:", "tiny", *["100.0"] * 3] in map(str.split, capsys.readouterr().out.splitlines())


@pytest.mark.skipif("PAATRA_TEST_LLM_URL" not in os.environ, reason="It needs a llama.cpp server")
def test_the_protocol_on_a_real_server():
    """The server has a context of 4,096 tokens or fewer, and the key `paatra-test-key`."""
    endpoint = Endpoint(os.environ["PAATRA_TEST_LLM_URL"], "any", "paatra-test-key")
    ask = Client(endpoint, time.sleep).ask
    _found, reading = read(marked("Sita met Mohan. She smiled.", "en"), ask, Briefing("en"))
    assert reading.tokens > 500
    assert ask([{"role": "user", "content": "Count to a hundred."}], 3).cut_off
    with pytest.raises(ContextError):
        ask([{"role": "user", "content": "word " * 5000}], 3)
    with pytest.raises(InputError, match="refused the key"):
        Client(replace(endpoint, key="wrong"), time.sleep).ask(HELLO, 3)
    with pytest.raises(InputError, match="ends in /v1"):
        Client(replace(endpoint, address=f"{endpoint.address}/x"), time.sleep).ask(HELLO, 3)
