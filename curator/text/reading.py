"""A text as a person reads it, which is what labellers, models and reducers are given.

Wrapped lines are joined, kana and accents have their usual spelling, and a speaker's prefix is
left out. Stored text and offsets stay as they were imported, so `ReadText` maps between the two.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from curator.records import Language, Sentence, Source, Span, Speech
from curator.text import rules

LINE_ENDS = r"\r\n\v\f\x85\u2028\u2029"
_INVISIBLE = r"\xad\u200b\u2060\ufeff"
# Half-width kana and stops, and the radicals that PDFs give for kanji. Normalising any further
# would respell names: 神 is U+FA19 in some.
_VARIANTS = r"\uff61-\uff9f\u2f00-\u2fd5"
_MARKS = r"\u0300-\u036f\u3099-\u309c\uff9e\uff9f"
_UNUSUAL = re.compile(f"[{LINE_ENDS}{_INVISIBLE}{_VARIANTS}{_MARKS}]")
_GAP = re.compile(rf"[{_INVISIBLE}]\s*[{LINE_ENDS}]\s*|[{_INVISIBLE}]|\s+")
_BREAK = re.compile(f"[{LINE_ENDS}]")
_LETTER = re.compile(f"[A-Za-zÀ-ɏぁ-ヿ{_VARIANTS}][{_MARKS}]+|[{_VARIANTS}]")


@dataclass(frozen=True, slots=True)
class ReadText:
    text: str
    starts: Sequence[int]
    """Where each character stands in the written text, and last, where that ends."""

    def written(self, span: Span) -> Span:
        """A line break goes with the character before it, so spans that touch still do."""
        return Span(self.starts[span.start], self.starts[span.end])

    def read(self, written: Span) -> Span:
        return Span(bisect_left(self.starts, written.start), bisect_left(self.starts, written.end))


def unwrap(text: str, language: Language) -> ReadText:
    """On one line and in the usual spelling, with any prefix still there."""
    found = ReadText(text, range(len(text) + 1))
    if not _UNUSUAL.search(text):
        return found
    joined = _rewritten(found, _GAP, lambda gap: _closed(gap, language))
    return _rewritten(joined, _LETTER, _composed)


def reading(text: str, language: Language) -> ReadText:
    whole, prefix_end = unwrap(text, language), rules(language).prefix_end
    start = prefix_end(whole.text)
    if text.endswith((" ", "　", "）"), 0, end := prefix_end(text)):  # On a line of its own.
        start = max(start, whole.read(Span(0, end)).end)
    return ReadText(whole.text[start:], whole.starts[start:]) if start else whole


def as_read(text: str, language: Language) -> str:
    if _UNUSUAL.search(text):
        return reading(text, language).text
    return text[rules(language).prefix_end(text) :]


def source_as_read(source: Source) -> Source:
    sentences = tuple(as_read(text, source.language) for text in source.sentences)
    return source if sentences == source.sentences else replace(source, sentences=sentences)


def speech_as_read(speech: Speech) -> Speech:
    """With its references, its sentences and their kept segments as read. `text` stays."""
    references = tuple(as_read(text, speech.language) for text in speech.references)
    sentences = tuple(_sentence_as_read(s, speech.language) for s in speech.sentences)
    if (references, sentences) == (speech.references, speech.sentences):
        return speech
    return replace(speech, references=references, sentences=sentences)


def _sentence_as_read(sentence: Sentence, language: Language) -> Sentence:
    if as_read(sentence.text, language) == sentence.text:
        return sentence
    found = reading(sentence.text, language)
    kept = sentence.kept and tuple(s for s in map(found.read, sentence.kept) if s.start < s.end)
    return replace(sentence, text=found.text, kept=kept)


def _closed(gap: re.Match[str], language: Language) -> str:
    """What stood in a gap before the line was wrapped there."""
    if not gap[0].isspace():
        return ""
    if not _BREAK.search(gap[0]):
        return gap[0]
    return rules(language).line_joint(gap.string, gap.start())


def _composed(letter: re.Match[str]) -> str:
    # A voicing mark that stands apart, as in か゛, normalises to a space and the combining mark.
    usual = unicodedata.normalize("NFKC", letter[0]).replace(" ", "")
    composed = unicodedata.normalize("NFC", usual)
    return composed if len(composed) == 1 else letter[0]


def _rewritten(
    found: ReadText, pattern: re.Pattern[str], rewrite: Callable[[re.Match[str]], str]
) -> ReadText:
    """Like `re.sub`, for replacements that are no longer than what they replace."""
    pieces: list[str] = []
    starts: list[int] = []
    end = 0
    for match in pattern.finditer(found.text):
        new = rewrite(match)
        pieces += found.text[end : match.start()], new
        starts += found.starts[end : match.start() + len(new)]
        end = match.end()
    return ReadText("".join([*pieces, found.text[end:]]), [*starts, *found.starts[end:]])
