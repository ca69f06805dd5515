"""The real data at a multiple of its size, with other words in each copy."""

import json
import re
from collections import Counter

from tests.shared_data import DATA, TRAINING

SEPARATOR = "\\n"
SWAPPED = 600
"""How many of the commonest two-character words change places in each copy."""
OF_DEBATE = {"知事", "議長", "質問", "答弁", "見解", "所見", "最後", "令和"}
"""Words by which speakers and questions are known, and which therefore stay."""
WORD = re.compile("(?<![一-鿿])[一-鿿]{2}(?![一-鿿])")


def write_scaled(path, times):
    """The first copy is the file itself. The others swap words, and open each sentence anew."""
    records = json.loads(TRAINING.read_bytes())
    words = commonest(" ".join(record["Source"] for record in records))
    with path.open("w", encoding="utf-8") as file:
        for copy in range(times):
            swapped = swapping(words, copy)
            for i, record in enumerate(records):
                file.write(",\n" if copy or i else "[\n")
                json.dump(
                    varied(record, copy, swapped) if copy else record, file, ensure_ascii=False
                )
        file.write("\n]\n")


def write_sittings(minutes, newsletter, times):
    """Tokyo's three February sittings and their entries. Each copy is a year earlier."""
    days = ("2020/2/26", "2020/2/27", "2020/2/28")
    every = json.loads((DATA / "minutes" / "tokyo-assembly-2020.json").read_bytes())
    files = {
        minutes: [sitting for sitting in every if sitting["Date"] in days],
        newsletter: json.loads((DATA / "newsletter" / "tokyo-2020-02.json").read_bytes()),
    }
    texts = {path: json.dumps(each, ensure_ascii=False)[1:-1] for path, each in files.items()}
    words = [word for word in commonest(texts[newsletter]) if word not in OF_DEBATE]
    for path, text in texts.items():
        copies = (
            swapping(words, copy)(text).replace('"Date": "2020', f'"Date": "{2020 - copy}')
            for copy in range(times)
        )
        path.write_text(f"[{','.join(copies)}]", encoding="utf-8")


def commonest(text):
    return [word for word, _ in Counter(WORD.findall(text)).most_common(SWAPPED)]


def swapping(words, copy):
    swaps = dict(zip(words, words[copy:] + words[:copy], strict=True))
    return lambda text: WORD.sub(lambda match: swaps.get(match[0], match[0]), text)


def varied(record, copy, swapped):
    sentences = filter(str.strip, swapped(record["Source"]).split(SEPARATOR))
    return record | {
        "ID": f"copy{copy}-{record['ID'][-5:]}",
        "Summary": swapped(record["Summary"]),
        "Source": SEPARATOR.join(f"{copy}区で、{sentence}" for sentence in sentences),
    }
