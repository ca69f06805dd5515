"""However speeches are cut and joined in two copies, each label stays on its own text."""

from contextlib import suppress
from functools import partial

from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from curator.records import CuratorError
from tests.stress import machine
from tests.stress.machine import Colleagues, names, places
from tests.workspace.office import record

RECORDS = [record(id, 4) for id in "abc"]


class Movers(Colleagues):
    """A reviewer's work is a stack of labellings.

    A labelling gives, for a sentence's text, its label and the text of the sentence it repeats.
    """

    def __init__(self, server, steps):
        super().__init__(server, steps, RECORDS)
        self.done = {name: [{}] for name in self.real}
        self.undone = {name: [] for name in self.real}
        self.known = {"ann": {}, "cat": {}}
        """For each copy, the latest labelling that it has of each reviewer."""

    def speech(self, name, place):
        entries = self.real[name].find()
        return self.real[name].speech(entries[place % len(entries)].id)

    def edited(self, name, labels):
        self.done[name].append(self.done[name][-1] | labels)
        self.undone[name] = []

    @rule(name=names, place=places, n=places, label=st.sampled_from(["positive", "negative"]))
    def label(self, name, place, n, label):
        speech = self.speech(name, place)
        s = speech.sentences[n % len(speech.sentences)]
        if not any(other.of == s.n for other in speech.sentences):  # That would promote another.
            self.real[name].label(speech, s.n, label)
            self.edited(name, {s.text: (label, None)})

    @rule(name=names, place=places, n=places, of=places)
    def link(self, name, place, n, of):
        speech = self.speech(name, place)
        s, target = (speech.sentences[i % len(speech.sentences)] for i in (n, -1 - of))
        if s is not target and not any(other.of == s.n for other in speech.sentences):
            self.real[name].label(speech, s.n, "redundant", of=target.n)
            self.edited(name, {s.text: ("redundant", target.text), target.text: ("positive", None)})

    @rule(name=names, place=places, n=places)
    def cut(self, name, place, n):
        if len((speech := self.speech(name, place)).sentences) > 1:
            self.real[name].cut_speech(speech, 1 + n % (len(speech.sentences) - 1))
            self.undone[name] = []

    @rule(name=names, place=places)
    def join(self, name, place):
        with suppress(CuratorError):  # It is the last.
            self.real[name].join_speeches(self.speech(name, place))
            self.undone[name] = []

    @rule(name=names, back=st.booleans())
    def undo_or_redo(self, name, back):
        source, target = (self.done, self.undone) if back else (self.undone, self.done)
        with suppress(CuratorError):  # A colleague has cut or joined there since.
            edit = self.real[name].undo() if back else self.real[name].redo()
            if edit and edit.kind == "label":
                target[name].append(source[name].pop())

    @rule(name=st.sampled_from(["ann", "cat"]))
    def merge(self, name):
        other = "ann" if name == "cat" else "cat"
        self.real[name].merge(self.real[other].database.location)
        self.known[name] |= self.known[other]

    @invariant()
    def every_sentence_is_there_once_with_its_labels(self):
        self.steps.append(None)
        for copy, team in (("ann", ("ann", "bob")), ("cat", ("cat",))):
            self.known[copy] |= {name: self.done[name][-1] for name in team}
            found = []
            for speech in self.real[copy].speeches():
                numbers = {s.text: s.n for s in speech.sentences}
                found += [s.text for s in speech.sentences]
                for s in speech.sentences:
                    votes = {v.reviewer: (v.mark.label, v.mark.of) for v in s.votes}
                    assert votes == {
                        name: _within(numbers, *labels[s.text])
                        for name, labels in self.known[copy].items()
                        if s.text in labels
                    }
            assert self.real[copy].check() == []
            assert sorted(found) == sorted(text for each in RECORDS for text in each["sentences"])


def _within(numbers, label, repeated):
    """A sentence that repeats one of another speech is positive."""
    return (label, numbers.get(repeated)) if repeated in (None, *numbers) else ("positive", None)


run = partial(machine.run, machine=Movers)
