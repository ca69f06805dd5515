import mmap
import re
from pathlib import Path

import pytest
import unidic_lite

from curator.reduction.house_style import _HABITS, reworded
from curator.text.japanese.numerals import value

# UniDic has these as names too, but they are far more often what they seem.
AMOUNTS = re.compile("[一二三四五六七八九十百千万]+(?:[年月日倍名階部]|ケ月)")


@pytest.fixture(scope="module")
def proper_nouns():
    """Those of UniDic in which a rewriting rule finds anything to rewrite."""
    entry = re.compile("\0名詞,固有名詞,(?:[^,]*,){6}([^,]*),".encode())
    with (
        Path(unidic_lite.DICDIR, "sys.dic").open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as dictionary,
    ):
        names = {name.decode() for name in entry.findall(dictionary)}
    tempting = re.compile("|".join(["[〇一二三四五六七八九十百千万]", *_HABITS.values()]))
    return sorted(filter(tempting.search, names))


@pytest.mark.parametrize("frame", ["{}の", "{}市では、", "また、{}さんが", "青森県{}町に"])
def test_rewriting_changes_none_of_unidics_proper_nouns(proper_nouns, frame):
    names = proper_nouns
    if "さん" not in frame:
        names = [n for n in names if value(n) is None]  # 十二市 are twelve cities.
    if frame == "{}の":
        names = [n for n in names if not AMOUNTS.fullmatch(n)]
    assert len(names) > 3000
    texts = map(frame.format, names)
    assert [text for text in texts if reworded(text, frozenset(_HABITS)) != text] == []
