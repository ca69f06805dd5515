"""Drafts against Tokyo's newsletter for three sittings of February 2020.

python -m benchmarks.drafts
"""

from dataclasses import replace

from benchmarks.all_models import Parses, labelled, read, trainable
from benchmarks.sittings import february, tokyo
from curator import models
from curator.aligning import align_entries
from curator.reduction import DEFAULT_REDUCER, load
from curator.scoring.intervals import estimate
from curator.scoring.summaries import score_summary
from curator.summarising import summarise, train_reducer, wanted
from curator.text.japanese.numerals import find_numerals
from tests.pairing.minutes import linked
from tests.samples import speech_of
from tests.shared_data import TRAINING

KINDS = ("question", "answer", "answer, found from the question")


def passage(excerpt, passages, reference, **asked):
    """One side of an entry, cut to the bounds that aligning gives it."""
    if not excerpt:
        return None
    texts = [
        sentence.text
        for part in excerpt.ranges
        for sentence in passages[part.speech].sentences[part.first - 1 : part.last]
    ]
    cut = speech_of(*texts)
    fields = {"text": cut.text, "sentences": cut.sentences, "references": (reference,)}
    return replace(passages[excerpt.speech], **fields, **asked)


def exchanges():
    """Each entry's day and its passage of each kind, or None for one that was not found."""
    entries, speeches = february()[0], linked(tokyo())
    passages = {speech.id: speech for speech in speeches}

    def sides(entry, match):
        question = passage(match.best and match.best.question, passages, entry.question)
        asked = {"question": question.text if question else "", "question_summary": entry.question}
        return question, passage(match.best and match.best.answer, passages, entry.answer, **asked)

    printed = align_entries(entries, speeches)
    blind = align_entries([replace(entry, answer="") for entry in entries], speeches)
    return [
        (entry.date, (*sides(entry, whole), sides(entry, half)[1]))
        for entry, whole, half in zip(entries, printed, blind, strict=True)
    ]


def numbers(text):
    return {numeral.value for numeral in find_numerals(text)}


def score(speech, system, parses):
    """F, and whether the draft has a printed number, if there is one."""
    if speech is None:
        return 0.0, None
    model, reducer = system
    (prediction,) = model.predict([speech.source])
    parses(wanted(speech.source, prediction))
    draft = summarise(speech.source, prediction, reducer, parses).text
    printed = numbers(speech.references[0])
    return score_summary(draft, speech).f, bool(printed & numbers(draft)) if printed else None


def main():
    rows, parses = exchanges(), Parses()
    ntcir = [labelled(speech) for speech in trainable(read([TRAINING]), []) if speech.sentences]

    def trained(speeches):
        model = models.train(models.DEFAULT_MODEL, speeches).model
        return model, train_reducer(DEFAULT_REDUCER, speeches, parses)

    def others(day):
        return [labelled(s) for own, sides in rows if own != day for s in sides[:2] if s]

    days = sorted({day for day, _ in rows})
    built_in = models.load(models.BUILT_IN_MODEL, {}), load(DEFAULT_REDUCER, None)
    systems = {
        "nothing": dict.fromkeys(days, built_in),
        "NTCIR-14": dict.fromkeys(days, trained(ntcir)),
        "the other two sittings": {day: trained(others(day)) for day in days},
        "both": {day: trained(ntcir + others(day)) for day in days},
    }
    print(f"| trained on | {' | '.join(KINDS)} | printed number kept |")
    print("|---" * 5 + "|")
    for name, by_day in systems.items():
        scores = [[score(speech, by_day[day], parses) for speech in sides] for day, sides in rows]
        means = estimate([[f for f, _ in row] for row in scores], 0)
        cells = " | ".join(f"{m.value:.3f} ({m.low:.3f}–{m.high:.3f})" for m in means)
        kept = [row[-1][1] for row in scores if row[-1][1] is not None]
        print(f"| {name} | {cells} | {sum(kept)} of {len(kept)} |", flush=True)


if __name__ == "__main__":
    main()
