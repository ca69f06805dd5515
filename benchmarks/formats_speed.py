"""CPU time to write and read each dataset format, on copies of the NTCIR-14 training file.

Usage: python -m benchmarks.formats_speed [COPIES [FORMAT...]]
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from time import process_time

from curator.formats import FORMATS, read, write
from curator.records import Label, Origin
from tests.shared_data import TRAINING


def labelled(speech):
    sentences = (replace(s, label=Label.NEGATIVE, origin=Origin.AUTO) for s in speech.sentences)
    return replace(speech, sentences=tuple(sentences))


def main(copies="1", *names):
    start = process_time()
    training = read(TRAINING).speeches
    print(f"the training file: read in {process_time() - start:.2f} s")
    speeches = [
        replace(speech, id=f"{speech.id}-{copy}")
        for speech in map(labelled, training)
        for copy in range(int(copies))
    ]
    print(f"{sum(len(speech.sentences) for speech in speeches):,} sentences")
    one_way = [n for n in FORMATS if FORMATS[n].teaches or FORMATS[n].needs_prediction]
    for name in names or [n for n in FORMATS if not (FORMATS[n].needs_summary or n in one_way)]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "export" + FORMATS[name].suffix)
            start = process_time()
            write(name, speeches, path)
            written = process_time()
            assert len(read(path).speeches) == len(speeches)
            print(
                f"{name:13} write {written - start:6.2f} s  read {process_time() - written:6.2f} s"
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
