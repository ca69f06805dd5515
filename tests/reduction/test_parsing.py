import subprocess
import sys

from hypothesis import given, settings
from hypothesis import strategies as st

from curator.reduction.parsing import decode, encode, parse


def assert_one_tree(parsed):
    assert "".join(parsed.text[s.start : s.end] for s in parsed.segments) == parsed.text
    assert all(segment.start < segment.end for segment in parsed.segments)
    assert [segment.head for segment in parsed.segments[-1:]] == [-1] * bool(parsed.text)
    for index, segment in enumerate(parsed.segments[:-1]):
        assert index < segment.head < len(parsed.segments)


def test_segments_depend_on_later_ones():
    (parsed,) = parse(["また、市は新しい橋を造ります。"])
    assert [(parsed.text[s.start : s.end], s.head) for s in parsed.segments] == [
        ("また、", 4),
        ("市は", 4),
        ("新しい", 3),
        ("橋を", 4),
        ("造ります。", -1),
    ]


def test_two_sentences_in_one_have_one_root():
    assert_one_tree(*parse(["雨が降った。川があふれた。橋が落ちた。"]))


def test_a_sentence_too_long_for_the_tokeniser_is_parsed_in_parts():
    long, short = parse(["橋を直し、" * 10 + "Ａ" * 17_000 + "を造る。", "橋を造る。"])
    assert_one_tree(long)
    assert short == parse(["橋を造る。"])[0]


@settings(max_examples=25)
@given(st.lists(st.text("市は橋を造る、。「」 \n　aＡ1😀", max_size=20), max_size=3))
def test_any_text_gives_a_tree_that_survives_storage(sentences):
    parsed = parse(sentences)
    assert [each.text for each in parsed] == sentences
    for each in parsed:
        assert_one_tree(each)
        assert decode(encode(each)) == each


def test_reducing_stored_parses_imports_no_heavy_library():
    script = (
        "import sys\n"
        "from curator.reduction import load, parsing\n"
        "from curator.summarising import shorten\n"
        "from tests.samples import speech_of\n"
        f"parsed = parsing.decode({encode(*parse(['橋を造ります。']))!r})\n"
        "reducer = load('learned', None)\n"
        "summary = shorten(speech_of(parsed.text), [1], reducer, lambda _: [parsed])\n"
        "print(summary.length, *{'spacy', 'sklearn', 'scipy', 'numpy'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert done.stdout.split() == [b"5"]
