"""Writing 来年度 as the year that it is, for a reader who does not know the day of the sitting."""

import re
from datetime import date

from curator.text.japanese.eras import ERAS

RELATIVE = (
    "(?<![再一以従将本未])([来今本昨]年|ことし)"
    "(度|(?=[0-9０-９一二三四五六七八九十]+月|[春夏秋冬]))"
)
_MONTH = "(?<![再々先以従将本未])([来今先])月(?![号分])"
_STEPS = {"来": 1, "昨": -1, "先": -1}
_HEISEI, _REIWA = date(1990, 4, 1), date(2019, 5, 1)
_REPORTED = re.compile("[「『]|答弁|述べ|発言|表明|当時|と(?:の|いう)(?:こと|説明|回答)")


def day_of(sentence: str, spoken: str) -> date | None:
    """The day from which a sentence counts. Reported words may count from another."""
    try:
        day = date.fromisoformat(spoken)
    except ValueError:
        return None
    return day if day >= _HEISEI and not _REPORTED.search(sentence) else None


def with_years(text: str, day: date, *, era: bool) -> str:
    """Without `era`, an era is named only if it is not the one of that day."""

    def named(match: re.Match[str]) -> str:
        fiscal = bool(match[2])
        year = day.year - (fiscal and day.month < 4) + _STEPS.get(match[1][0], 0)
        if year == _REIWA.year and not fiscal:
            return match[0]  # It had two names.
        reiwa = day >= _REIWA and year >= _REIWA.year
        name = "令和" if reiwa else "平成"
        number, shown = year - ERAS[name], era or reiwa != (day >= _REIWA)
        return f"{name * shown}{'元' if number == 1 else number}年{match[2]}"

    def month(match: re.Match[str]) -> str:
        return f"{(day.month - 1 + _STEPS.get(match[1], 0)) % 12 + 1}月"

    return re.sub(_MONTH, month, re.sub(RELATIVE, named, text))
