import pytest

from curator.text.japanese.relative_dates import day_of, with_years


def written(text, spoken, era=False):
    day = day_of(text, spoken)
    return with_years(text, day, era=era) if day else text


@pytest.mark.parametrize(
    ("spoken", "text", "named"),
    [
        ("2020-03-31", "来年度から", "2年度から"),
        ("2020-04-01", "来年度から", "3年度から"),
        ("2020-02-26", "今年度と昨年度", "元年度と平成30年度"),
        ("2019-02-26", "来年度", "31年度"),
        ("2020-02-26", "本年夏と来年4月", "2年夏と3年4月"),
        ("2020-12-01", "来月", "1月"),
        ("2021-01-05", "先月", "12月"),
    ],
)
def test_the_day_of_the_sitting_names_the_year(spoken, text, named):
    assert written(text, spoken) == named


def test_the_era_stays_for_editors_who_print_it():
    assert written("来年度", "2020-02-26", era=True) == "令和2年度"


@pytest.mark.parametrize(
    ("spoken", "text"),
    [
        ("", "来年度"),
        ("24-2-28", "来年度"),
        ("2020-02-26", "再来年度と一昨年度と再来月と翌年度"),
        ("2020-02-26", "来年の大会"),
        ("2020-02-26", "昨年4月"),
        ("2020-02-26", "前回、来年度に始めるとの答弁がありました。"),
    ],
)
def test_what_is_not_certain_stays_as_spoken(spoken, text):
    assert written(text, spoken) == text
