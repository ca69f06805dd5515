import threading
import traceback

import pytest

from curator import CuratorError, Endpoint
from curator.language_model.prompts import Task
from curator.language_model.replies import Fault, Reply, taken
from curator.workspace import screen
from tests.commands import run_here
from tests.systems.chat_server import ChatServer, said
from tests.workspace.office import record, records, sentence

KEY = "sk-invented-0123456789"


def seen(workspace, id="a"):
    return screen.insight(workspace, workspace.speech(id), "llm").prediction


def test_a_summary_is_stored_with_its_source_sentences_after_the_count_is_stated(office, server):
    ann, plans = office.start(record("a"), record("copy", like="a"), record("b")), []
    server.answer = lambda prompt: said(sentence("a", 4) if sentence("a", 4) in prompt else "No.")
    before = office.exported(ann, votes=True)
    report = ann.ask("llm", server.url, announce=lambda p: plans.append((p, len(server.requests))))
    assert [(plan.requests, sent) for plan, sent in plans] == [(2, 0)]
    assert (report.stored, report.characters) == (2, sum(map(len, server.prompts)))
    assert (seen(ann).summary, seen(ann).picks) == (sentence("a", 4), (4,))
    assert seen(ann, "copy") == seen(ann)
    assert "at most 7 words" in server.prompts[0]
    assert office.exported(ann, votes=True) == before


def test_source_sentences_are_asked_for_by_number(file_office, server):
    ann, server.answer = file_office.start(), lambda prompt: said("3, 5")
    ann.ask("llm", server.url, task="sentences")
    assert any(f"\n3. {sentence('a', 3)}\n" in prompt for prompt in server.prompts)
    assert (seen(ann).picks, seen(ann).summary) == ((3, 5), "")


def test_nothing_is_sent_without_an_endpoint_or_on_a_dry_run(file_office, server, monkeypatch):
    ann = file_office.start()
    monkeypatch.setattr("openai.OpenAI", None)
    with pytest.raises(CuratorError, match="No endpoint is named"):
        ann.ask("llm")
    monkeypatch.undo()
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    assert sentence("a", 1) in ann.ask("llm", dry_run=True).first[0]["content"]
    assert (server.requests, ann.systems()) == ([], [])


def test_requests_run_together(file_office, server):
    together = threading.Barrier(3, timeout=20)
    server.answer = lambda prompt: said(f"Fine {together.wait()}.")
    assert file_office.start(*records(6)).ask("llm", Endpoint(server.url, 3)).stored == 6


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_server_is_asked_again(file_office, server, status):
    server.answer = lambda p: said("Fine.") if server.prompts.count(p) > 2 else (status, {})
    assert (file_office.start().ask("llm", server.url).stored, len(server.requests)) == (2, 6)


@pytest.mark.parametrize("failure", ["time-out", "broken", "429", "400"])
def test_a_request_without_a_reply_is_left_for_the_next_job(file_office, server, failure):
    def answer(prompt):
        if sentence("a", 1) not in prompt:
            return said("Fine.")
        if failure == "time-out":
            server.closing.wait(20)
        broken = (200, b'{"choices": [', {"Content-Length": 999})
        return (int(failure), {}) if failure.isdigit() else broken

    ann, server.answer = file_office.start(), answer
    report = ann.ask("llm", Endpoint(server.url, timeout=2, retries=0))
    assert (report.stored, report.unanswered, seen(ann)) == (1, 1, None)
    server.answer = lambda prompt: said("Fine.")
    assert (ann.ask("llm", server.url).requests, seen(ann).summary) == (1, "Fine.")


@pytest.mark.parametrize(
    ("response", "fault"),
    [
        (said("It was", "length"), Fault.CUT_OFF),
        (said("word " * 8), Fault.OVER_LONG),
        (said(None), Fault.MALFORMED),
        (said("\x1b[2J Fine."), Fault.MALFORMED),
        ((200, b"<html>"), Fault.MALFORMED),
        ((200, {"choices": []}), Fault.MALFORMED),
    ],
)
def test_a_bad_reply_is_counted_and_neither_kept_nor_asked_for_twice(
    file_office, server, response, fault
):
    ann, server.answer = file_office.start(), lambda prompt: response
    assert (ann.ask("llm", server.url).faults, seen(ann)) == ({fault: 2}, None)
    server.answer = lambda prompt: said("Fine.")
    assert (ann.ask("llm", server.url).failed, len(server.requests)) == (2, 2)
    assert ann.ask("llm", server.url, again=True).stored == 2


@pytest.mark.parametrize(
    ("task", "text", "expected"),
    [
        ("sentences", "Sentences: 4 and ２.", (2, 4)),
        ("sentences", '```json\n{"sentences": [1]}\n```', (1,)),
        ("sentences", "<think>Not 2.</think>\n[3]", (3,)),
        *(("sentences", text, Fault.MALFORMED) for text in ("0", "6", "Not 2", "-1", "1.5", "and")),
        ("sentences", "1" * 5000, Fault.MALFORMED),
        ("summary", '{"summary": "It rained."}', "It rained."),
        ("summary", "It rained.\n\nAll day.", "It rained. All day."),
        *(("summary", text, Fault.MALFORMED) for text in ('{"summary": "It', "<think>So", "…")),
        ("summary", "x" * 5000, Fault.OVER_LONG),
    ],
    ids=lambda value: str(value)[:12],
)
def test_replies_are_read_as_models_write_them(file_office, task, text, expected):
    assert taken(Reply(text), file_office.start().speech("a"), Task(task)) == expected


def test_an_interrupted_job_resumes_without_asking_twice(file_office, server):
    def interrupt(step, done):
        raise KeyboardInterrupt

    ann = file_office.start(*records(40))
    with pytest.raises(KeyboardInterrupt):
        ann.ask("llm", server.url, progress=interrupt)
    assert 0 < ann.systems()[0].speeches == len(server.requests) < 40
    ann.ask("llm", server.url)
    assert len(set(server.prompts)) == len(server.prompts) == ann.systems()[0].speeches == 40


def test_a_failing_server_stops_the_job_early_and_leaves_no_system(file_office, server):
    ann, server.answer = file_office.start(*records(40)), lambda prompt: (500, {})
    with pytest.raises(CuratorError, match="error 500"):
        ann.ask("llm", Endpoint(server.url, retries=0))
    assert len(server.requests) < 15 and ann.systems() == []


def test_a_template_is_only_filled_in_and_another_one_does_not_mix_with_it(file_office, server):
    ann = file_office.start(record("a", topic="$text {0}"))
    ann.ask("llm", server.url, template="$topic, $$5, {{ 1 + 1 }}: $sentences")
    assert server.prompts[0].startswith("$text {0}, $5, {{ 1 + 1 }}: 1. ")
    for template, message in (("$text", "--replace"), ("$reference", r"has \$ref"), ("Hi", "out")):
        with pytest.raises(CuratorError, match=message):
            ann.ask("llm", server.url, template=template)
    assert [ann.ask("llm", server.url, template="$text", replace=True).stored for _ in "ab"] == [
        1,
        0,
    ]


def test_examples_are_reviewed_training_speeches_that_give_nothing_away(file_office, server):
    ann = file_office.start(
        *(record("a"), record("same-text", like="a", positive=3), record("b"), record("bulk")),
        *(record("leaked", like="t"), record("t", split="test"), record("unread")),
    )
    for id in ("a", "b", "leaked", "t"):
        ann.accept(id)
    ann.accept_all(["bulk"])
    ann.ask("llm", server.url, examples=9)
    assert len(server.requests) > 4
    for *turns, last in (request["messages"] for request in server.requests):
        shown = {turn["content"] for turn in turns if turn["role"] == "assistant"}
        assert shown == {sentence(id, 2) for id in "ab" if sentence(id, 1) not in last["content"]}


def test_a_speech_that_awaits_its_second_review_is_no_example(file_office, server):
    ann = file_office.start()
    ann.set_double_review(1)
    ann.accept("b")
    assert ann.ask("llm", server.url, dry_run=True).examples == 0
    file_office.colleague(ann).accept("b")
    assert ann.ask("llm", server.url, dry_run=True).examples == 1


@pytest.mark.parametrize(
    "response",
    [
        (401, {"error": {"message": KEY}}),
        (400, {"error": {"message": f"Bad {KEY}"}}),
        (500, KEY.encode()),
        said(KEY),
    ],
    ids=["401", "400", "500", "reply"],
)
def test_a_key_that_the_server_echoes_is_shown_and_stored_nowhere(
    file_office, server, monkeypatch, response
):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    ann, server.answer = file_office.start(), lambda prompt: response
    try:
        told = repr(ann.ask("llm", Endpoint(f"{server.url}/{KEY}", retries=0)))
    except CuratorError as error:
        told = "".join(traceback.format_exception(error))
    assert set(server.keys) == {f"Bearer {KEY}"} and KEY not in told
    assert not any(KEY.encode() in f.read_bytes() for f in file_office.folder.rglob("*.sqlite*"))


@pytest.mark.parametrize(
    "form", ["http://me:{key}@{host}/v1", "http://{host}/v1?key={key}", "{host}"]
)
def test_an_address_with_a_secret_is_refused_without_showing_it(file_office, server, form):
    url = form.format(key=KEY, host=f"127.0.0.1:{server.server_port}")
    with pytest.raises(CuratorError, match="must read like") as refusal:
        file_office.start().ask("llm", url)
    assert KEY not in str(refusal.value) and not server.requests


def test_neither_a_redirect_nor_a_proxy_takes_the_text_elsewhere(file_office, server, monkeypatch):
    with ChatServer() as other:
        monkeypatch.setenv("http_proxy", other.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        server.answer = lambda prompt: (307, {}, {"Location": f"{other.url}/chat/completions"})
        with pytest.raises(CuratorError, match="redirects"):
            file_office.start().ask("llm", server.url)
        assert server.requests and not other.requests


def test_the_command_takes_an_edited_template_and_tells_its_counts(
    file_office, server, capfd, monkeypatch
):
    def curator(*arguments):
        return run_here(capfd, monkeypatch, "--db", ann.database.path, "ask", *arguments)

    ann, template = file_office.start(), file_office.path(".txt")
    template.write_text(curator("--print-template").out.replace("Summarise", "要約"), "utf-16")
    server.answer = lambda prompt: said("Fine.", "length" if sentence("a", 1) in prompt else "stop")
    options = ("--template", template, "--set", "temperature=null", "--set", "max_tokens=9")
    done = curator("llm", "--endpoint", server.url, *options)
    assert "Sending 2 requests" in done.err
    assert done.out.startswith("Stored 1 reply as llm. Not taken: 1 cut-off.")
    assert "要約" in server.prompts[0]
    assert server.requests[0] | {"messages": 0} == {"model": "llm", "max_tokens": 9, "messages": 0}


def test_the_first_few_are_asked_with_their_later_copies(file_office, server):
    ann = file_office.start(record("a"), record("b"), record("copy", like="a"))
    assert ann.ask("llm", server.url, top=1).requests == 1
    assert ann.systems()[0].speeches == 2
    rest = ann.ask("llm", server.url)
    assert (rest.requests, rest.answered, len(server.requests)) == (1, 2, 2)
