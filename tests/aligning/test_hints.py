from datetime import date

import pytest

from curator.aligning.hints import Fit, name_fit, read_date, sittings_near
from curator.text.detection import language_of

SITTING = date(2020, 2, 26)


@pytest.mark.parametrize(
    "printed",
    [
        *("2020-02-26", "2020-02-26 00:00:00", "2020/2/26", "20200226", "２０２０．２．２６"),
        *("令和２年２月２６日（水）", "令和二年二月二十六日", "R2.2.26", "2-2-26"),
        *("2020年（令和2年）2月26日", "令和2年第1回定例会 2月26日", "令和元年度 2月26日"),
        *("2月26日", "2/26", "26/02/2020", "2/26/2020", "26th of February 2020", "Feb. 26, 2020"),
    ],
)
def test_spellings_of_a_date(printed):
    assert read_date(printed).fit(SITTING) is Fit.AGREES
    assert read_date(printed).fit(date(2020, 2, 27)) is Fit.DIFFERS


def test_an_era_s_first_year():
    assert read_date("令和元年12月10日").fit(date(2019, 12, 10)) is Fit.AGREES
    assert read_date("平成元年12月10日").fit(date(2019, 12, 10)) is Fit.DIFFERS


@pytest.mark.parametrize("printed", ["", "第1回定例会", "令和2年3月", "2月25〜28日", "2020年"])
def test_a_vague_date_says_nothing(printed):
    assert read_date(printed).fit(SITTING) is Fit.UNKNOWN


@pytest.mark.parametrize(
    ("printed", "speaker", "fit"),
    [
        ("山田はなこ（無（ネット））", "十六番（山田花子君）", Fit.AGREES),
        ("やまだ はなこ", "山田　花子", Fit.AGREES),
        ("自民党 髙橋一郎 議員", "高橋一郎", Fit.AGREES),
        ("住政本部長", "住宅政策本部長（山田花子君）", Fit.AGREES),
        ("Cllr Ann Poe (Green)", "Ann Poe", Fit.AGREES),
        ("山田一郎", "山田花子", Fit.UNKNOWN),
        ("市長", "山田花子", Fit.UNKNOWN),
        ("", "山田花子", Fit.UNKNOWN),
        ("市長", "副市長（山田花子君）", Fit.DIFFERS),
        ("総務局長", "財務局長", Fit.DIFFERS),
        ("長谷川一郎", "山田花子", Fit.DIFFERS),
    ],
)
def test_names_and_offices(printed, speaker, fit):
    assert name_fit(printed, speaker, language_of(speaker)) is fit


@pytest.mark.parametrize(
    ("printed", "searched"),
    [
        (["令和2年2月26日"], "2019 2020 undated"),
        (["2021年1月"], "2020 undated"),
        (["2020-02-26", "2010-02-26"], "2010 2019 2020 undated"),
        (["2020-02-26", "2月26日"], "2010 2015 2019 2020 undated"),
        (["1999-02-26"], "2010 2015 2019 2020 undated"),
    ],
)
def test_only_a_year_that_fits_narrows_the_search(printed, searched):
    held = {str(year): date(year, 2, 26) for year in (2010, 2015, 2019, 2020)}
    assert sittings_near(printed, held | {"undated": None}) == searched.split()
