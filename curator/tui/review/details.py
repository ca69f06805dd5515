"""All that the review screen cuts short or leaves out."""

import orjson

from curator.tui import theme
from curator.tui.review import findings, panels, previews
from curator.tui.review.state import ReviewState
from curator.tui.screens.base import TextScreen
from curator.tui.translation import _, note_in_words
from curator.tui.widgets.lines import Line, painted, rule, say, table, wrapped
from curator.tui.widgets.words import length_unit, word


class DetailsScreen(TextScreen):
    def __init__(
        self, state: ReviewState, pair: previews.Pair | None, captions: previews.Captions
    ) -> None:
        super().__init__(state.speech.id)
        self._state, self._previews = state, pair or ()
        self._captions = captions

    def draw(self, width: int) -> list[Line]:
        speech = self._state.speech
        lines = [
            *panels.references(self._state, width),
            *panels.unsupported(self._state, width),
            [],
        ]
        for (caption, _absent), preview in zip(self._captions, self._previews, strict=False):
            if preview.summary and preview.summary.text:
                figures = previews.figures(preview, speech.limit)
                lines += [rule(width, say(caption, theme.ACCENT), figures)]
                text = preview.summary.text
                lines += wrapped(painted(text, findings.layers(preview.findings)), width)
                for finding in preview.findings:
                    lines += wrapped(findings.why(finding, text), width)
                lines.append([])
        for other in self._state.insight.exchange:
            side = _("Question") if other.id in speech.replies_to else _("Answer")
            lines.append(rule(width, say(side, theme.ACCENT) + say(f" {other.speaker}")))
            for summary in filter(None, (*other.references, other.approved_summary)):
                lines += wrapped(say(summary, theme.STRONG), width)
            lines += [*wrapped(say(other.text), width), []]
        fields = [
            (_("Question"), self._state.insight.question),
            (_("Note"), note_in_words(speech.note)),
            (_("Title"), speech.title),
            (_("Topic"), speech.topic),
            (_("Speaker"), speech.speaker),
            (_("Limit"), f"{speech.limit} {length_unit(speech.language)}"),
            (_("Split"), word(speech.split)),
            (_("Status"), word(speech.status)),
            (_("Contains"), " ".join(speech.contains)),
            *((name[:20], _plain(value)) for name, value in speech.meta.items()),
        ]
        return [*lines, *table([(name, say(value)) for name, value in fields if value], width)]


def _plain(value: object) -> str:
    return value if isinstance(value, str) else orjson.dumps(value).decode()
