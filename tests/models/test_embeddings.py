import random
from dataclasses import replace

import numpy as np
import pytest

from curator import models
from curator.models.priorsum.embeddings import DIMENSIONS, key_of, learn
from curator.models.priorsum.embeddings_file import read
from curator.records import CuratorError
from curator.text.english import words as english
from tests.models.abstracts import abstracts, cued

GLOVE = "cat 1 0 0\ndog 2 0.1 0\n. . . 0 1 0\nCat 0 0 1\ncar 0 0 3e-1\n"


def keys(text):
    return np.array([key_of(word) for word in text.split()], np.uint32)


def written(tmp_path, content):
    path = tmp_path / "vectors.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def test_words_in_like_places_get_like_vectors():
    rng = random.Random(0)
    lines = ["the cat sleeps .", "the dog sleeps .", "we drive cars fast", "we drive vans fast"]
    embeddings = learn(keys(" ".join(rng.choices(lines, k=200))))
    cat, dog, cars = embeddings.of(keys("cat dog cars"))
    assert cat.shape == (DIMENSIONS,)
    assert cat @ dog > 0.8 > 0.3 > cat @ cars


@pytest.mark.parametrize(
    "content", [GLOVE, "5 3\n" + GLOVE.replace("\n", " \n"), "\ufeff" + GLOVE.replace("\n", "\r\n")]
)
def test_glove_and_word2vec_files_keep_their_geometry(tmp_path, content):
    embeddings = read(written(tmp_path, content)).for_text(keys("cat"))
    cat, dog, car, unknown = embeddings.of(keys("CAT dog car emu"))
    assert [cat @ dog, cat @ car] == pytest.approx([1, 0], abs=0.01)
    assert not unknown.any()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("cat 1 2\ndog 1\n", "line 2: expected a word and then 2 numbers"),
        ("cat 1 2\ndog 1 2 3\n", "line 2: expected a word and then 2 numbers"),
        ("cat 1 2\n\ndog 1 nan\n", "line 3"),
        ("cat 1 2\ndog 1 1e99\n", "line 2"),
        ("Some notes about cats\n", "line 1"),
        ("cat\n", "line 1"),
        ("2 3\n", "holds no embeddings"),
        (b"1 2\ncat \x00\x00\x80\xbf\xff\xfe\x00\x01", "binary"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(tmp_path, content, message):
    with pytest.raises(CuratorError, match=rf"vectors\.txt.*{message}"):
        read(written(tmp_path, content))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CuratorError, match=r"absent\.txt"):
        models.train("priorsum", abstracts(2), embeddings=tmp_path / "absent.txt")


def test_a_file_for_other_text_is_refused(tmp_path):
    with pytest.raises(CuratorError, match="only 0% of the English"):
        models.train("priorsum", abstracts(2), embeddings=written(tmp_path, GLOVE))


def test_a_files_embeddings_carry_what_was_learned_to_unseen_words(tmp_path):
    speeches, rng = abstracts(40), np.random.default_rng(0)
    words = sorted({word.base for speech in speeches for word in english.words(speech.text)})
    vectors = {word: " ".join(map(str, rng.normal(size=50))) for word in words}
    vectors |= {"i": vectors["we"], "suggest": vectors["propose"]}
    path = written(tmp_path, "".join(f"{word} {vector}\n" for word, vector in vectors.items()))
    model = models.train("priorsum", speeches, embeddings=path).model
    (new,) = abstracts(1, seed=1)
    reworded = tuple(text.replace("We propose", "I suggest") for text in new.source.sentences)
    (prediction,) = model.predict([replace(new.source, sentences=reworded)])
    assert prediction.picks == (cued(new),)
