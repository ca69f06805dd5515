"""Real sittings and newsletters, with what is known of where each entry came from."""

import json
import re
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import groupby

from curator.formats import read, read_newsletter
from curator.records import NewsletterEntry, Role
from curator.text.japanese.passages import split_passages
from curator.text.topics import split_topics
from tests.pairing.minutes import placed, spoken
from tests.shared_data import DATA, TRAINING


@cache
def tokyo():
    """The passages of eight sittings, not yet linked."""
    speeches = read(DATA / "minutes" / "tokyo-assembly-2020.json").speeches
    return [replace(speech, replies_to=()) for speech in speeches]


@cache
def february():
    """The newsletter's entries, and the organisers' answer for some of their indices."""
    path = DATA / "newsletter" / "tokyo-2020-02.json"
    records = json.loads(path.read_text("utf-8"))
    spans = {j["ID"]: j["answer"] for j in _lines(DATA / "newsletter" / "answer-spans.jsonl")}
    entries = list(read_newsletter(path).entries)
    return entries, {i: spans[r["ID"]] for i, r in enumerate(records) if r["ID"] in spans}


@cache
def ntcir():
    """Sittings rebuilt from NTCIR-14's training set, their entries, and each entry's two sources.

    The set has only the summarised parts of the minutes, and no paragraphs.
    """
    records = json.loads(TRAINING.read_text("utf-8"))
    sources, entries = {}, {}
    for question, answer in zip(records[::2], records[1::2], strict=True):
        pair = (question, answer)
        if not all(r["Source"] and r["EndingLine"] - r["StartingLine"] < 200 for r in pair):
            continue
        year, month, day = map(int, question["Date"].split("-"))
        day = date(1988 + year, month, day)
        for record, role in zip(pair, (Role.MEMBER, Role.OFFICIAL), strict=True):
            for n, line in enumerate(record["Source"].split("\\n"), record["StartingLine"]):
                sources[day, n] = (record["Speaker"], role, line)
        asked = {topic.number: topic.text for topic in split_topics(question["Summary"])}
        for topic in split_topics(answer["Summary"]):
            if topic.number in asked:
                fields = (question["Speaker"], asked[topic.number], answer["Speaker"], topic.text)
                entry = NewsletterEntry(str(day), question["SubTopic"] or "", *fields)
                entries[entry] = tuple(r["Source"].replace("\\n", "") for r in pair)
    passages = []
    turns = groupby(sorted(sources.items()), key=lambda line: (line[0][0], *line[1][:2]))
    for n, ((day, speaker, role), lines) in enumerate(turns):
        text = "".join(line[1][2] for line in lines)
        for k, part in enumerate(split_passages(text)):
            speech = spoken(f"{n}-{k}", text[slice(*part.span)], speaker, part.topic)
            passages.append(placed(speech, str(day), n, role))
    return passages, list(entries), list(entries.values())


def plain(text):
    return re.sub(r"\s", "", text)


def _lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]
