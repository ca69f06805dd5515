"""How well questions are paired with answers, and newsletter entries with the minutes."""

import random
import sys
import time
from dataclasses import replace
from statistics import mean

from benchmarks.sittings import february, ntcir, plain, tokyo
from curator.aligning import align_entries
from curator.formats import read
from curator.pairing import pair_replies
from curator.records import Language, Role, comparable
from curator.text import fold
from curator.text.sentences import split_sentences
from tests.aligning.adjusting import second_run_changes
from tests.pairing.minutes import linked
from tests.shared_data import TRAINING

DAYS = ("2020-02-26", "2020-02-27", "2020-02-28")
JUNE = ("2020-06-02", "2020-06-03")
HINTS = {"date": "", "asker": "", "answerer": ""}
BLANKS = {
    "as printed": {},
    "no date or names": HINTS,
    "summaries alone": {**HINTS, "topic": ""},
    "blank answer": {"answer": ""},
    "question and topic alone": {**HINTS, "answer": ""},
    "answer alone": {**HINTS, "topic": "", "question": ""},
}


def sentences_of(excerpt, speeches):
    return [
        fold(plain(sentence.text))
        for part in (excerpt.ranges if excerpt else ())
        for sentence in speeches[part.speech].sentences[part.first - 1 : part.last]
    ]


def sentence_f(found, answer):
    known = {fold(plain(answer[a:b])) for a, b in split_sentences(answer, Language.JAPANESE)}
    return 2 * len(known & set(found)) / (len(known) + len(set(found)))


def by_id(passages):
    return {passage.id: passage for passage in passages}


def of_days(passages, days):
    return [passage for passage in passages if passage.meta["date"] in days]


def known_answers(matches, answers, passages):
    """The sentence F of each answer whose span is known."""
    speeches = by_id(passages)
    return [
        sentence_f(sentences_of(matches[i].best and matches[i].best.answer, speeches), answer)
        for i, answer in answers.items()
    ]


def joined(matches, passages):
    """The share of the entries whose two passages were linked beforehand."""
    speeches = by_id(passages)
    pairs = [(m.best.question, m.best.answer) for m in matches if m.best]
    return sum(q.speech in speeches[a.speech].replies_to for q, a in pairs if q and a) / len(
        matches
    )


def attached(matches):
    return sum(match.found for match in matches)


def wrong_sittings(entries, passages, disguise):
    """The share attached when each day's entries meet only another day's minutes."""
    count = tried = 0
    for day in (*DAYS, *JUNE):
        own = of_days(passages, [day])
        strays = [disguise(entry, own) for entry in entries if entry.date != day]
        count, tried = count + attached(align_entries(strays, own)), tried + len(strays)
    return count / tried


def misled(entry, passages):
    """With the date and an asker of a sitting that it does not come from."""
    others = [p for p in passages if p.role is Role.MEMBER and p.meta["date"] != entry.date]
    other = random.Random(entry.question).choice(others)
    return replace(entry, date=other.meta["date"], asker=other.speaker)


def tokyo_figures():
    entries, answers = february()
    passages = linked(tokyo())
    print(f"February: {len(entries)} entries, {len(answers)} known answers, eight sittings stored")
    print(f"{'':26}attached  found  sentence F  linked  moved  wrong sitting")
    printed = align_entries(entries, passages)
    disguises = {name: lambda e, _, b=blank: replace(e, **b) for name, blank in BLANKS.items()}
    for name, disguise in {**disguises, "misleading date and asker": misled}.items():
        matches = align_entries([disguise(entry, passages) for entry in entries], passages)
        scores = known_answers(matches, answers, passages)
        moved = sum(
            bool(m.best and p.best and m.best.answer and m.best.answer != p.best.answer)
            for m, p in zip(matches, printed, strict=True)
        )
        both = name not in ("blank answer", "question and topic alone", "answer alone")
        print(
            f"{name:26}{attached(matches):8}{sum(f > 0.5 for f in scores):7}{mean(scores):12.3f}"
            f"{f'{joined(matches, passages):.1%}' if both else '-':>8}{moved:7}"
            f"{wrong_sittings(entries, passages, disguise):15.1%}"
        )
    blind = align_entries(entries, tokyo())
    print(f"linked, when aligning cannot see the links: {joined(blind, passages):.1%}")
    links = [len(passage.replies_to) for passage in passages if passage.replies_to]
    print(f"links for each answering passage: {mean(links):.2f}")
    for day in DAYS:
        own = [i for i, entry in enumerate(entries) if entry.date == day]
        scores = known_answers(printed, {i: answers[i] for i in own if i in answers}, passages)
        share = joined([blind[i] for i in own], passages)
        print(f"{day}: sentence F {mean(scores):.3f}, linked without seeing the links {share:.1%}")


def ntcir_figures():
    bare, entries, sources = ntcir()
    passages = linked(bare)
    speeches = by_id(passages)

    def inside(excerpt, source):
        sentences = sentences_of(excerpt, speeches)
        return 2 * sum(s in fold(plain(source)) for s in sentences) > len(sentences)

    days = sorted({passage.sitting for passage in passages})
    print(f"\nNTCIR-14: {len(entries)} entries, {len(days)} sittings")
    print(f"{'':26}attached  question right  answer right  linked  wrong sittings")
    for name, blank in BLANKS.items():
        blanked = [replace(entry, **blank) for entry in entries]
        matches = align_entries(blanked, passages)
        found = [(m.best, source) for m, source in zip(matches, sources, strict=True) if m.best]
        questions = sum(inside(best.question, source[0]) for best, source in found)
        answers = sum(inside(best.answer, source[1]) for best, source in found)
        strays = sum(
            attached(
                align_entries(
                    [b for b, entry in zip(blanked, entries, strict=True) if entry.date in half],
                    [passage for passage in passages if passage.sitting not in half],
                )
            )
            for half in (days[::2], days[1::2])
        )
        share = f"{joined(matches, passages):.1%}" if "answer" not in blank and questions else "-"
        print(
            f"{name:26}{len(found):8}{questions:16}{answers:14}{share:>8}"
            f"{strays / len(entries):16.1%}"
        )


def second_runs():
    print("\nPassages that a second run would change, of February and of NTCIR-14")
    rebuilt, printed, _ = ntcir()
    sets = ((february()[0], linked(of_days(tokyo(), DAYS))), (printed, linked(rebuilt)))
    for name, blank in BLANKS.items():
        changes = [
            len(second_run_changes([replace(entry, **blank) for entry in entries], passages))
            for entries, passages in sets
        ]
        print(f"{name:26}{changes}")


def ready_made():
    _, entries, sources = ntcir()
    speeches = read(TRAINING).speeches
    texts = {speech.id: comparable(speech.text) for speech in speeches}
    matches = align_entries(entries, [replace(speech, references=()) for speech in speeches])
    right = [
        sum(
            bool(excerpt) and texts[excerpt.speech] == comparable(source[side])
            for match, source in zip(matches, sources, strict=True)
            if match.best
            for excerpt in [(match.best.question, match.best.answer)[side]]
        )
        for side in (0, 1)
    ]
    strays = attached(align_entries(february()[0], speeches))
    print(f"\nNTCIR-14's own speeches: attached {attached(matches)}, sides right {right}")
    print(f"February's entries attached to them: {strays}")


def copied(passages, times):
    return [
        replace(p, id=f"{n}-{p.id}", sitting=f"{n}-{p.sitting}")
        for n in range(times)
        for p in passages
    ]


def speed():
    print("\nCPU seconds, with copies of the three sittings and of their entries without dates")
    entries, answers = february()
    undated = [replace(entry, date="") for entry in entries]
    for times in (1, 4, 16, 40):
        passages = copied(of_days(tokyo(), DAYS), times)
        started = time.process_time()
        links = pair_replies(passages)
        pairing = time.process_time() - started
        passages = [replace(p, replies_to=links.get(p.id, ())) for p in passages]
        started = time.process_time()
        matches = align_entries(undated * times, passages)
        aligning = time.process_time() - started
        print(
            f"{len(passages):6} passages, {len(undated) * times:5} entries: "
            f"pairing {pairing:.2f}, aligning {aligning:.2f}; attached {attached(matches)}, "
            f"sentence F {mean(known_answers(matches, answers, passages)):.3f}"
        )


if __name__ == "__main__":
    parts = {"tokyo": tokyo_figures, "ntcir": ntcir_figures, "speed": speed}
    parts |= {"again": second_runs, "table": ready_made}
    for name in sys.argv[1:] or parts:
        parts[name]()
