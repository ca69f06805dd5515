"""How English speakers ask and move on, and how people and days are named."""

import re

from curator.text.debate import Calendar, Debate, Naming, Phrases

_REQUEST = re.compile(
    r"\?[\"'”’)]*\Z|\b(?:(?:please|could you|can you) (?:\w+ )?(?:tell|explain|clarify|confirm)"
    r"|(?:like|want|wanted) to (?:know|ask|hear)|I (?:was |am )?wonder|my question is)",
    re.IGNORECASE,
)
_COURTESY = re.compile(r"Thank(?:s| you)(?: very much)?,?(?: [A-Z][\w.]*| chair){0,3}[.!]")
_NEXT_ITEM = re.compile(r"\bnext (?:agenda )?item\b|\bmov(?:e|ing) on to\b", re.IGNORECASE)

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*"
_TH = "(?:st|nd|rd|th)?"

DEBATE = Debate(
    Phrases(
        calls_for_answer=lambda sentence: bool(_REQUEST.search(sentence)),
        addresses=lambda request, office: bool(office) and office in request,
        is_courtesy=lambda sentence: bool(_COURTESY.fullmatch(sentence)),
        moves_on=lambda text: bool(_NEXT_ITEM.search(text)),
    ),
    Naming(
        honorific=re.compile(r"\b(?:mr|mrs|ms|dr|cllr|councillor|councilmember|senator|hon)\b"),
        deputy=re.compile("deputy|vice(?=chair|mayor|president)"),
    ),
    Calendar(
        patterns=(
            re.compile(rf"(?<!\d)(?P<day>\d\d?){_TH}(?:of|-)?{_MONTH}[-,.]*(?P<year>\d{{4}})?"),
            re.compile(rf"{_MONTH}\.?(?P<day>\d\d??){_TH},?(?P<year>\d{{4}})?(?!\d)"),
        ),
        months=_MONTHS,
    ),
)
