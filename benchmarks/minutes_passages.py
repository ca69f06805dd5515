"""What becomes of the Tokyo minutes: passage lengths, topics and exclusions."""

import time
from collections import Counter
from statistics import quantiles

from curator.formats import read
from curator.records import Status
from tests.shared_data import DATA


def main():
    started = time.process_time()
    speeches = read(DATA / "minutes" / "tokyo-assembly-2020.json").speeches
    print(f"{len(speeches)} speeches in {time.process_time() - started:.2f} s of CPU")
    kept = [speech for speech in speeches if speech.status is not Status.EXCLUDED]
    lengths = [len(speech.text) for speech in kept]
    deciles = quantiles(lengths, n=10)
    print(f"{len(kept)} passages of members and officials")
    print(f"under 1,500 characters: {sum(length < 1500 for length in lengths) / len(kept):.1%}")
    print(
        f"length: least {min(lengths)}, first decile {deciles[0]:.0f}, median {deciles[4]:.0f}, "
        f"mean {sum(lengths) / len(kept):.0f}, last decile {deciles[8]:.0f}, most {max(lengths)}"
    )
    print(f"with a topic: {sum(bool(speech.topic) for speech in kept) / len(kept):.1%}")
    for note, count in Counter(speech.note for speech in speeches if speech.note).items():
        print(f"excluded: {count:4} {note}")


if __name__ == "__main__":
    main()
