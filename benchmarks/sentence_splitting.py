"""Sentence boundaries found again after the published sentences are run together."""

import json
import time
from itertools import accumulate

from curator.records import Language
from curator.text.sentences import split_sentences
from tests.shared_data import DATA, MULTI_TEST, SINGLE_TEST, TRAINING


def ntcir(*paths):
    records = [record for path in paths for record in json.loads(path.read_bytes())]
    sources = dict.fromkeys(record["Source"] or "" for record in records)
    return [source.split("\\n") for source in sources]


def scitldr(split):
    lines = (DATA / "scitldr" / f"{split}.jsonl").read_bytes().splitlines()
    return [json.loads(line)["source"] for line in lines]


def boundaries(source, language):
    """A source as one text, with its published and its found boundaries, the last left out."""
    joint = " " if language is Language.ENGLISH else ""
    sentences = [sentence.strip() for sentence in source if sentence.strip()]
    text = joint.join(sentences)
    ends = accumulate(len(sentence + joint) for sentence in sentences[:-1])
    found = {span.end for span in split_sentences(text, language)[:-1]}
    return text, {end - len(joint) for end in ends}, found


def scores(sources, language):
    results = [boundaries(source, language)[1:] for source in sources]
    agreed = sum(len(published & found) for published, found in results)
    published, found = (sum(map(len, side)) for side in zip(*results, strict=True))
    return published, agreed / found, agreed / published


def main():
    print(f"{'data':16}{'boundaries':>11}{'precision':>11}{'recall':>8}{'CPU s':>7}")
    for name, sources, language in (
        ("NTCIR-14 train", ntcir(TRAINING), Language.JAPANESE),
        ("NTCIR-14 test", ntcir(SINGLE_TEST, MULTI_TEST), Language.JAPANESE),
        ("SciTLDR train", scitldr("train"), Language.ENGLISH),
        ("SciTLDR test", scitldr("test"), Language.ENGLISH),
    ):
        started = time.process_time()
        count, precision, recall = scores(sources, language)
        spent = time.process_time() - started
        print(f"{name:16}{count:11}{precision:11.4f}{recall:8.4f}{spent:7.2f}")


if __name__ == "__main__":
    main()
