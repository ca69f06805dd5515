"""Whether a stop in English ends a sentence, or only an abbreviation."""

import re

_WORD_BEFORE = re.compile(r"(?:[^\W_]|[.'’-])*+")
_WORD_AFTER = re.compile(r"(?:\(?(?:[ivx]{1,4}|[a-h])\) )?[\"'“‘`(\[]{0,3}(\w{0,30})(\.?)")
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}[.-]{1,2})*[^\W\d]")
_CONTRACTION = re.compile(r"[A-Z][b-df-hj-np-tv-xz]{1,4}")  # Twp, Bldg, Mgr: no word lacks a vowel.
_NUMBERED = re.compile(r"Nos?\.\s*\d")


def _table(words: str) -> frozenset[str]:
    return frozenset(words.split())


_NEVER_LAST = _table(
    "mr mrs ms messrs dr prof e.g i.e eg ie cf vs viz w.r.t a.k.a rt cllr mme mlle"
)
_BEFORE_NUMBERS = _table(
    "no nos art sec sect ch chap p pp vol vols tab para op res ord reg amend doc ex"
)
_ABBREVIATIONS = _table(
    "et al etc resp approx ca esp incl fig figs eq eqs eqn ref refs thm ph.d jr sr st mt ft ave "
    "blvd rd inc corp co ltd bros dept univ gov sen rep gen col lt sgt capt maj adm cmdr rev hon "
    "pres jan feb mar apr jun jul aug sep sept oct nov dec ala ariz calif colo conn fla ga kan ky "
    "md mich minn mo neb nev okla pa tenn va vt wis wyo lb lbs oz ald amb assn asst assoc atty "
    "brig cmte comm commr const dep dist div esq exec govt insp intl msgr natl secy stat subd "
    "supt supv treas admin"
)
_STARTERS = _table(
    "A An The This That These Those There It Its He She We They I You His Her Our Their In On At "
    "For To By With As If When While After Before But And Yet So However Moreover Furthermore Thus "
    "Here Then Some Many Most Such Although Because Since What How Why Finally Also "
    "Specifically Additionally Experiments Experimental Results Using Despite Unlike Meanwhile"
)


def ends_sentence(text: str, at: int, after: str, stop: str, lower_case_starts: bool) -> bool:
    """Whether the stop at an offset ends an English sentence, given the words around it."""
    before = _WORD_BEFORE.findall(text[max(at - 30, 0) : at][::-1])[0][::-1]
    following, dot = _WORD_AFTER.findall(after)[0]
    word = before.lower()
    if after.startswith((",", ";", ":")):
        return False
    if stop.rstrip("\"'”’)]") == ".":
        if word in _NEVER_LAST or (word in _BEFORE_NUMBERS and following[:1].isdigit()):
            return False
        if word in _BEFORE_NUMBERS and before.istitle() and _NUMBERED.match(after):
            return False
        short = (
            word in _ABBREVIATIONS or _INITIALS.fullmatch(word) or _CONTRACTION.fullmatch(before)
        )
        if stop == "." and short:
            return following in _STARTERS and not dot
    # Names such as k-means open sentences too, and abbreviations are seldom long.
    return not following.islower() or (stop == "." and (lower_case_starts or len(word) > 5))
