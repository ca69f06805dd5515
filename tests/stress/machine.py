"""Three reviewers on two copies of a database, step by step beside the reference model."""

import tempfile
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.stress.reference import CUT_AT, RECORDS, Copy, Reviewer
from tests.workspace.office import Office

names = st.sampled_from(["ann", "bob", "cat"])
ids = st.sampled_from(["a", "a", "b"])
places = st.integers(0, 5)


def rows_of(speech):
    return [
        (s.text, s.label, s.disputed, {vote.reviewer: vote.mark.label for vote in s.votes})
        for s in speech.sentences
    ]


class Colleagues(RuleBasedStateMachine):
    """Ann and Bob share a database; Cat works offline."""

    def __init__(self, server, steps, records):
        super().__init__()
        folder = tempfile.TemporaryDirectory()
        self.office, self.steps = Office(Path(folder.name), server), steps
        self.office.enter_context(folder)
        ann = self.office.start(*records)
        bob, cat = self.office.colleague(ann, "bob"), self.office.copy(ann, "cat")
        self.real = {"ann": ann, "bob": bob, "cat": cat}

    def teardown(self):
        with self.office:
            assert self.office.faults() == []


class Team(Colleagues):
    def __init__(self, server, steps):
        super().__init__(server, steps, RECORDS.values())
        shared = Copy()
        self.model = {n: Reviewer(n, Copy() if n == "cat" else shared) for n in self.real}

    @rule(name=names, id=ids, place=places, label=st.sampled_from(["positive", "negative"]))
    def label(self, name, id, place, label):
        n = 1 + place % len(self.model[name].copy.sentences(id))
        self.real[name].label(id, n, label)
        self.model[name].label(id, n, label)

    @rule(name=names, id=ids)
    def accept(self, name, id):
        self.real[name].accept(id)
        self.model[name].accept(id)

    @rule(name=names, id=ids, place=places)
    def cut(self, name, id, place):
        sentences = enumerate(self.model[name].copy.sentences(id), 1)
        if whole := [n for n, halves in sentences if len(halves) == 2]:
            self.real[name].cut_sentence(id, whole[place % len(whole)], CUT_AT)
            self.model[name].cut(id, whole[place % len(whole)])

    @rule(name=names)
    def undo(self, name):
        assert bool(self.real[name].undo()) == self.model[name].undo()

    @rule(name=names)
    def redo(self, name):
        assert bool(self.real[name].redo()) == self.model[name].redo()

    @rule(name=names, labeller=st.sampled_from(["overlap", "coverage"]))
    def relabel(self, name, labeller):
        self.real[name].relabel(labeller)
        self.model[name].copy.relabel(labeller)

    @rule(name=names, update=st.booleans())
    def import_again(self, name, update):
        self.real[name].import_files([self.office.file(*RECORDS.values())], update=update)

    @rule(name=names)
    def merge(self, name):
        other = "ann" if name == "cat" else "cat"
        self.real[name].merge(self.real[other].database.location)
        self.model[name].copy.merge(self.model[other].copy)

    @invariant()
    def agrees_with_the_reference_model(self):
        self.steps.append(None)
        for name, workspace in self.real.items():
            copy = self.model[name].copy
            for speech in workspace.speeches():
                assert rows_of(speech) == copy.seen(speech.id)
                assert rows_of(workspace.speech(speech.id)) == copy.seen(speech.id, name)
                assert speech.status == copy.status(speech.id)
            assert workspace.status().edits == sum(work.edits for work in copy.work.values())


def run(server, examples, length, machine=Team):
    """Returns the number of states that were compared."""
    steps = []
    run_state_machine_as_test(
        lambda: machine(server, steps),
        settings=settings(
            max_examples=examples,
            stateful_step_count=length,
            derandomize=True,
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
    return len(steps)
