"""Finding speeches whose source lies inside another's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from curator.records import Speech, Status
from curator.store.database import Transaction
from curator.store.state import resolve

_SHORTEST = 30
"""Characters. Anything shorter, such as a greeting, recurs without being copied."""

Openings = Mapping[str, Mapping[str, str]]


def opening(speech: Speech) -> str:
    """Empty for a speech that is too slight to look for."""
    start = _squeezed(speech.text[: 8 * _SHORTEST])[:_SHORTEST]
    return start if len(start) == _SHORTEST and speech.status is not Status.EXCLUDED else ""


def find_containments(
    tx: Transaction | None, new: Sequence[Speech], both_ways: bool = False
) -> set[tuple[str, str]]:
    """Outer and inner source keys: what lies inside the new speeches and, if asked, around them."""
    fresh: dict[str, dict[str, str]] = {}
    for speech in new:
        if start := opening(speech):
            fresh.setdefault(start, {})[speech.source.key] = _squeezed(speech.text)
    pairs = {pair for speech in new for pair in _inside(speech, fresh)}
    if tx is None:
        return pairs
    stored = tx.listing.openings()
    wanted = {id for s in new for start, _ in _starts(s) for id in stored.get(start, {}).values()}
    texts = {each.id: _squeezed(resolve(each).speech.text) for each in tx.speeches.each(wanted)}
    known = {
        start: {key: texts[id] for key, id in sources.items() if id in texts}
        for start, sources in stored.items()
    }
    pairs.update(pair for speech in new for pair in _inside(speech, known))
    if both_ways and fresh:
        for each in tx.speeches.each(tx.listing.ids()):
            speech = resolve(each).speech if each.shared("source") else each.imported
            pairs.update(_inside(speech, fresh))
    return pairs


def note_containments(tx: Transaction, edited: Sequence[Speech]) -> None:
    if edited:
        tx.speeches.add_containments(find_containments(tx, edited))


def _inside(speech: Speech, texts: Openings) -> Iterator[tuple[str, str]]:
    text = outer_key = ""
    for start, offset in _starts(speech):
        for key, inner in texts.get(start, {}).items():
            text = text or _squeezed(speech.text)
            if len(inner) < len(text) and text.startswith(inner, offset):
                outer_key = outer_key or speech.source.key
                yield outer_key, key


def _starts(speech: Speech) -> Iterable[tuple[str, int]]:
    """The opening that each sentence would give a speech, and its offset without white space."""
    text, offset, end = _squeezed(speech.text), 0, 0
    for sentence in speech.sentences:
        offset += len(_squeezed(speech.text[end : sentence.start]))
        end = sentence.start
        yield text[offset : offset + _SHORTEST], offset


def _squeezed(text: str) -> str:
    return "".join(text.split())
