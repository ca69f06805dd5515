"""Any work by several reviewers survives an export and an import, and merges alike both ways."""

import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from hypothesis import example, given, settings
from hypothesis import strategies as st

from curator.records import CuratorError, Label
from tests.workspace.office import Office, record, sentence, write_records

REVIEWERS = ("ann", "bob", "cat")
LABELLED = [
    {"text": sentence("l", 1), "label": "positive", "topics": [2]},
    {"text": sentence("l", 2), "label": "redundant", "of": 1},
    {"text": sentence("l", 3)},
]
REPEATING = [sentence("r", 1), sentence("r", 2), sentence("r", 1), sentence("r", 1)]
SPEECHES = (
    record("a", 4, limit=20, meta={"page": [1, "二"]}),
    record("r", positive=1, sentences=REPEATING),
    {"id": "l", "sentences": LABELLED, "language": "en"},
    record("inner", 2, None, like="a"),
    record("copy", 4, like="a", limit=20),
)


def repeat(method):
    return lambda w, id, n, m: getattr(w, method)(id, n, "redundant", of=m)


def update(w, id, n, m):
    """Import a version of the speech with a new sentence n, in place of the old or before it."""
    for old in (each for each in SPEECHES[:2] if each["id"] == id):
        said = list(old["sentences"])
        said[n - 1 : n - m % 2] = [sentence("new", m)]
        path = write_records(w.database.path.with_suffix(".jsonl"), [old | {"sentences": said}])
        w.import_files([path], update=True)


EDITS = {
    "positive": lambda w, id, n, m: w.label(id, n, "positive", topics=[m][: m % 2]),
    "negative": lambda w, id, n, m: w.label(id, n, "negative"),
    "redundant": repeat("label"),
    "adjudicate": lambda w, id, n, m: w.adjudicate(id, n, ("positive", "negative")[m % 2]),
    "adjudicate redundant": repeat("adjudicate"),
    "accept": lambda w, id, n, m: w.accept(id),
    "accept in bulk": lambda w, id, n, m: w.accept_all([id]),
    "keep": lambda w, id, n, m: w.keep(id, n, [(0, 5), (6, 17)][: m - 1]),
    "cut sentence": lambda w, id, n, m: w.cut_sentence(id, n, 6 * m),
    "join sentences": lambda w, id, n, m: w.join_sentences(id, n),
    "cut speech": lambda w, id, n, m: w.cut_speech(id, n),
    "join speeches": lambda w, id, n, m: w.join_speeches(id),
    "reference": lambda w, id, n, m: w.set_references(id, [sentence(id, n)][: m - 1], n == 1),
    "limit": lambda w, id, n, m: w.set_limit(id, 7 * n),
    "flag": lambda w, id, n, m: w.flag(id, " 要確認 "),
    "exclude": lambda w, id, n, m: w.exclude(id),
    "include": lambda w, id, n, m: w.include(id),
    "remove": lambda w, id, n, m: w.remove([id]),
    "bring back": lambda w, id, n, m: w.bring_back(w.removed()),
    "update": update,
    "split": lambda w, id, n, m: w.split(0.2, 0.2, n),
    "revert": lambda w, id, n, m: w.revert(id, None),
    "undo": lambda w, id, n, m: w.undo(),
    "redo": lambda w, id, n, m: w.redo(),
    "relabel": lambda w, id, n, m: w.relabel(("overlap", "coverage")[n % 2]),
}
KINDS = [*EDITS, *["positive", "negative", "redundant", "accept"] * 2]
numbers = st.integers(1, 4)
places = st.sampled_from([0, 0, 0, 1, 1, 1, 2, 3, 4])
work = st.lists(
    st.tuples(st.sampled_from(REVIEWERS), st.sampled_from(KINDS), places, numbers, numbers),
    min_size=10,
    max_size=25,
)


@contextmanager
def new_office():
    with tempfile.TemporaryDirectory() as folder, Office(Path(folder)) as office:
        yield office
        assert office.faults() == []


def perform(office, workspace, edits):
    team = {name: office.colleague(workspace, name) for name in REVIEWERS}
    for reviewer, kind, place, n, m in edits:
        if entries := workspace.find():
            with suppress(CuratorError):  # Such as a sentence that the speech does not have.
                EDITS[kind](team[reviewer], entries[place % len(entries)].id, n, m)


def assert_round_trip(office, workspace):
    for votes in (False, True) if workspace.find() else ():
        first = workspace.export(office.path(".jsonl"), excluded=True, votes=votes).path
        restored = office.empty("dan")
        restored.import_files([first])
        assert office.exported(restored, votes=votes) == first.read_bytes()


@settings(max_examples=15)
@given(work)
def test_an_export_of_everything_comes_back_byte_for_byte(edits):
    with new_office() as office:
        ann = office.start(*SPEECHES)
        perform(office, ann, edits)
        assert_round_trip(office, ann)
        for speech in ann.speeches(excluded=True):
            links = [s for s in speech.sentences if s.label is Label.REDUNDANT and not s.disputed]
            assert all(speech.sentences[s.of - 1].label is Label.POSITIVE for s in links)


@settings(max_examples=8)
@given(work, work)
@example(  # A link whose outvoted target is promoted.
    [("bob", "adjudicate redundant", 1, 2, 3)],
    [("cat", "redundant", 1, 4, 2), ("bob", "adjudicate", 1, 3, 3)],
)
@example(  # An update under a cut.
    [],
    [
        ("bob", "update", 0, 4, 4),
        ("cat", "cut sentence", 0, 1, 4),
        ("bob", "cut speech", 0, 4, 3),
        ("cat", "update", 0, 2, 4),
    ],
)
@example(  # A speech that lies inside another, and ends where two of its sentences were joined.
    [("bob", "join sentences", 4, 2, 1), ("ann", "cut speech", 4, 2, 1), ("bob", "undo", 0, 1, 1)],
    [],
)
def test_any_two_copies_merge_alike_in_either_direction(here, there):
    with new_office() as office:
        ann = office.start(*SPEECHES)
        bob = office.copy(ann)
        perform(office, ann, here)
        perform(office, bob, there)
        before = ann.backup()
        ann.merge(bob.database.location)
        bob.merge(before)
        assert office.exported(ann, votes=True) == office.exported(bob, votes=True)
        assert ann.merge(bob.database.location).actions == 0
        assert office.exported(ann, votes=True) == office.exported(bob, votes=True)
        assert_round_trip(office, ann)
