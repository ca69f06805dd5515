"""Small speeches for tests."""

from curator.records import Sentence, Speech


def speech_of(*sentences, id="s1", limit=50, **fields):
    """A speech with one sentence a line."""
    built, start = [], 0
    for n, text in enumerate(sentences, 1):
        built.append(Sentence(n, start, start + len(text), text))
        start += len(text) + 1
    return Speech(id, "\n".join(sentences), tuple(built), limit, **fields)
