"""The NTCIR-14 training file at a multiple of its size, with no sentence shared by two copies."""

import json
import re
from collections import Counter

from tests.shared_data import TRAINING

SEPARATOR = "\\n"
SWAPPED = 600
"""How many of the commonest two-character words change places in each copy."""
WORD = re.compile("(?<![一-鿿])[一-鿿]{2}(?![一-鿿])")


def write_scaled(path, times):
    """The first copy is the file itself. The others swap words, and open each sentence anew."""
    records = json.loads(TRAINING.read_bytes())
    counts = Counter(word for record in records for word in WORD.findall(record["Source"]))
    words = [word for word, _ in counts.most_common(SWAPPED)]
    with path.open("w", encoding="utf-8") as file:
        for copy in range(times):
            swaps = dict(zip(words, words[copy:] + words[:copy], strict=True))
            for i, record in enumerate(records):
                file.write(",\n" if copy or i else "[\n")
                json.dump(varied(record, copy, swaps) if copy else record, file, ensure_ascii=False)
        file.write("\n]\n")


def varied(record, copy, swaps):
    def swapped(text):
        return WORD.sub(lambda match: swaps.get(match[0], match[0]), text)

    sentences = filter(str.strip, swapped(record["Source"]).split(SEPARATOR))
    return record | {
        "ID": f"copy{copy}-{record['ID'][-5:]}",
        "Summary": swapped(record["Summary"]),
        "Source": SEPARATOR.join(f"{copy}区で、{sentence}" for sentence in sentences),
    }
