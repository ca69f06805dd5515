"""Labels derived from a reference, how far to doubt them, and why they were given."""

from importlib import import_module
from typing import cast

from curator.records import CuratorError, Labelling, Speech
from curator.text.reading import speech_as_read

LABELLERS = {
    "coverage": "curator.labelling.coverage",
    "overlap": "curator.labelling.overlap",
}
"""Each labeller's module, which has a `label(speech) -> Labelling` and is imported when used.

It is given the speech as read.
"""

DEFAULT_LABELLER = "coverage"


def checked(labeller: str) -> str:
    if labeller not in LABELLERS:
        raise CuratorError(f"No labeller is called {labeller}. Choose from {', '.join(LABELLERS)}.")
    return labeller


def label(speech: Speech, labeller: str = DEFAULT_LABELLER) -> Labelling:
    """Label a speech from its references, whatever labels it already has."""
    if not speech.references:
        raise CuratorError(f"{speech.id} has no reference to derive labels from. Add one first.")
    module = import_module(LABELLERS[checked(labeller)])
    return cast(Labelling, module.label(speech_as_read(speech)))
