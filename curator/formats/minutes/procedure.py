"""What in raw minutes is procedure or record keeping, and so not worth summarising."""

import re

from curator.records import Language
from curator.text import fold
from curator.text.japanese.sentences import STAGE_DIRECTION
from curator.text.japanese.speakers import is_title
from curator.text.sentences import split_sentences

NOT_SPEECH = "Not speech: a roll call, an agenda or another document."
CHAIRING = "The chair's procedure."
_CALLS_FOR_A_REPORT = re.compile(r"報告を(?:求め|お?願)|報告願|異議|議題と|お諮り")
_CHAIR = re.compile(
    r"(?:副|仮|臨時|小)?(?:議長|委員長|会長|主査|座長)(?:代理)?(?:\(.*)?"
    # Committees write 山田委員長. The head of a board who answers there is not their chair.
    r"|(?!.*(?:教育|公安|管理|人事|農業|監査|規制|取引|委員会))"
    r".{1,10}(?:議長|委員長|会長|主査|座長)(?:代理)?"
)
_COMMITTEE_REPORT = re.compile(r"(?:審査|調査)の?(?:経過|結果|概要).{0,20}報告")
_CLERK = re.compile(r"(?:議事[部課]長|議会局長|(?:議会)?事務局長|事務総長|書記長?)(?:\(.*)?")
_MOTION = re.compile(r"動議を提出|(?:され|せられ)ん?ことを望みます")
_LONGEST_MOTION = 300
_RUNS_THE_MEETING = re.compile(
    r"(?:本日の|引き続き|これより)会議を開き|(?:休憩|散会|延会|閉会|を議題と)(?:いた)?します"
)
_LAST_PHRASE = re.compile(r"(?:.*。)?[^。、]{2,30}(?=。?\Z)")
_RECORD_KEEPING = re.compile(
    rf"{STAGE_DIRECTION.pattern}|〔.*〕|[─━―—＝=◇\s-]+|午[前後]\S{{1,12}}(?:休憩|開議|再開|散会|閉会)"
)
_DIRECTIONS = re.compile(rf"(?:{STAGE_DIRECTION.pattern})*+")


def end_of_speech(text: str) -> int:
    """Where applause and the next speaker's entry start. Models would take them for the close."""
    if (end := text.rfind("。") + 1) and _DIRECTIONS.fullmatch(text, end):
        return end  # The usual case, which spares splitting the text.
    spans = reversed(split_sentences(text, Language.JAPANESE))
    return next((end for start, end in spans if not _RECORD_KEEPING.fullmatch(text, start, end)), 0)


def is_chairing(spoken: str) -> bool:
    """Whether the words only call on a speaker, as 高島市長。 does, or run the meeting."""
    words = "".join(spoken[: _LONGEST_MOTION + 1].split())
    calls = (call := _LAST_PHRASE.match(words)) and is_title(call[0])
    return len(spoken) <= _LONGEST_MOTION and bool(calls or _RUNS_THE_MEETING.search(words))


def exclusion(speaker: str, spoken: str, presides: bool | None = None) -> str:
    """Why an utterance is not worth summarising; empty if it is.

    Unless `presides` says so, the speaker's title tells whether this is the chair.
    """
    role = "".join(fold(speaker).split())
    if not role or not spoken:
        return NOT_SPEECH
    reports = "委員長" in role and bool(_COMMITTEE_REPORT.search(spoken))
    if presides:  # Those who call for a report use its words too.
        reports = reports and not _CALLS_FOR_A_REPORT.search(spoken)
    if (_CHAIR.fullmatch(role) if presides is None else presides) and not reports:
        return CHAIRING
    if _CLERK.fullmatch(role):
        return "The clerk's report."
    if len(spoken) <= _LONGEST_MOTION and _MOTION.search(spoken):
        return "A procedural motion."
    return ""
