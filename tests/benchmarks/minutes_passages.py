"""What becomes of the Tokyo minutes: passage lengths, topics and exclusions."""

import json
import time
from collections import Counter
from statistics import quantiles

from curator.formats.minutes import passages
from tests.shared_data import DATA


def main():
    data = json.loads((DATA / "minutes" / "tokyo-assembly-2020.json").read_bytes())
    started = time.process_time()
    records = list(passages(data))
    print(f"{len(records)} records in {time.process_time() - started:.2f} s of CPU")
    kept = [record for record in records if record["status"] != "excluded"]
    lengths = [len(record["text"]) for record in kept]
    deciles = quantiles(lengths, n=10)
    print(f"{len(kept)} passages of members and officials")
    print(f"under 1,500 characters: {sum(length < 1500 for length in lengths) / len(kept):.1%}")
    print(
        f"length: least {min(lengths)}, first decile {deciles[0]:.0f}, median {deciles[4]:.0f}, "
        f"mean {sum(lengths) / len(kept):.0f}, last decile {deciles[8]:.0f}, most {max(lengths)}"
    )
    print(f"with a topic: {sum(bool(record['topic']) for record in kept) / len(kept):.1%}")
    for note, count in Counter(record["note"] for record in records if record["note"]).items():
        print(f"excluded: {count:4} {note}")


if __name__ == "__main__":
    main()
