"""Made-up speeches in which the positive sentences can be told by a cue."""

import random

from curator.records import Language
from tests.labelling.speeches import with_positives
from tests.samples import speech_of

THINGS = ["公園", "図書館", "道路", "学校", "病院", "水道", "港", "駅", "住宅", "農地", "橋", "森"]
ACTS = ["整備", "点検", "拡充", "改修", "調査", "活用"]
WORDS = "river bridge school budget road park library tax harbour clinic farm train".split()  # noqa: SIM905


def japanese(count, seed=0):
    """Six sentences each, of which the one that ends in べきです is positive."""
    draw = random.Random(seed)
    speeches = []
    for number in range(count):
        wanted = draw.randint(1, 6)
        matters = [f"{'と'.join(draw.sample(THINGS, 3))}を{draw.choice(ACTS)}" for _ in range(6)]
        sentences = [
            matter + ("すべきです。" if n == wanted else "してきました。")
            for n, matter in enumerate(matters, 1)
        ]
        reference = matters[wanted - 1] + "せよ。"
        speech = speech_of(*sentences, id=f"ja{seed}-{number}", limit=20, references=(reference,))
        speeches.append(with_positives(speech, wanted))
    return speeches


def english(count, seed=0):
    """Five sentences each, of which the one that opens with "We propose" is positive."""
    draw = random.Random(seed)
    speeches = []
    for number in range(count):
        wanted = draw.randint(1, 5)
        sentences = [
            f"{'We propose' if n == wanted else 'Others tried'} {' '.join(draw.sample(WORDS, 6))}."
            for n in range(1, 6)
        ]
        speech = speech_of(
            *sentences,
            id=f"en{seed}-{number}",
            limit=10,
            language=Language.ENGLISH,
            references=(sentences[wanted - 1],),
        )
        speeches.append(with_positives(speech, wanted))
    return speeches


def sources(speeches):
    return [speech.source for speech in speeches]
