"""What a language model is asked. A template is plain substitution, and runs no code."""

from collections.abc import Sequence
from enum import StrEnum
from string import Template
from typing import Literal, TypedDict

from curator.records import CuratorError, Speech
from curator.text import rules
from curator.text.reading import speech_as_read


class Task(StrEnum):
    SUMMARY = "summary"
    SENTENCES = "sentences"


class Message(TypedDict):
    role: Literal["user", "assistant"]
    content: str


TEMPLATES = {
    Task.SUMMARY: """\
$about$text

Summarise the text above in $language, in at most $limit $unit. Say only what it says. \
Reply with the summary alone.""",
    Task.SENTENCES: """\
$about$sentences

Which of the numbered sentences above would a summary of at most $limit $unit be written from? \
Reply with their numbers alone, separated by commas.""",
}
_ABOUT = ("title", "topic", "speaker", "question")
_PLACES = ("text", "sentences", "limit", "unit", "language", "about", *_ABOUT)


def checked_template(template: str) -> str:
    parsed = Template(template)
    if not parsed.is_valid():
        raise CuratorError("The template has a $ that starts no name. Write $$ for a dollar sign.")
    names = parsed.get_identifiers()
    if unknown := [name for name in names if name not in _PLACES]:
        known = ", ".join(f"${name}" for name in _PLACES)
        raise CuratorError(f"The template has ${unknown[0]}. Use {known}, or $$ for a dollar sign.")
    if not {"text", "sentences"}.intersection(names):
        raise CuratorError("The template leaves out the speech. Put $text or $sentences in it.")
    return template


def asking(speech: Speech, template: str = TEMPLATES[Task.SUMMARY]) -> Message:
    """The user's turn about one speech."""
    separator, sentences = rules(speech.language).separator, speech_as_read(speech).sentences
    about = {name: getattr(speech, name) for name in _ABOUT}
    lines = "".join(f"{name.title()}: {value}\n" for name, value in about.items() if value)
    content = Template(template).substitute(
        about,
        about=lines and f"{lines}\n",
        text=separator.join(sentence.text for sentence in sentences),
        sentences="\n".join(f"{s.n}. {' '.join(s.text.split())}" for s in sentences),
        limit=speech.limit,
        unit="words" if separator else "characters",
        language=speech.language.name.title(),
    )
    return {"role": "user", "content": content}


def answering(text: str) -> Message:
    return {"role": "assistant", "content": text}


def conversation(
    speech: Speech, template: str, examples: Sequence[tuple[Speech, str]]
) -> list[Message]:
    """The examples are earlier turns, each with the answer that it should get."""
    turns = [(asking(example, template), answering(answer)) for example, answer in examples]
    return [*(message for turn in turns for message in turn), asking(speech, template)]
