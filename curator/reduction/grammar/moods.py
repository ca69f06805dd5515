"""What a predicate does: ask, demand, promise or report."""

import re
from enum import Enum, auto
from functools import lru_cache

from curator.reduction.grammar.links import ADVERSATIVE, Link
from curator.reduction.grammar.phrases import Phrase


class Mood(Enum):
    ASK = auto()  # 所見を伺う
    QUESTION = auto()  # どう進めるのか
    SHOULD = auto()
    WILL = auto()
    DID = auto()
    DOING = auto()
    OTHER = auto()


ASKING_MOODS = (Mood.ASK, Mood.QUESTION)

ASKS = re.compile(
    "(?:(?:^|(?<=[をて]))(?:お?(?:伺|尋ね|聞かせ)|お聞き|質問(?=[すしを][^終])|"
    "お(?:答え|示し|知らせ)(?=くだ|願|いただき))"
    "|(?<=所見を|見解を|答弁を|認識を|決意を|考えを)(?:求め|お示し|お答え|問))"
    "(?!って[いお]|った|いした$)[ぁ-ん願思考存]*$"
)
"""The verb of asking at the end of a plain form."""
OPINION = re.compile(
    "(?:(?<=べき)もの|(?<=たい)ものだ|(?<=[るいうくすたつむ])もの)?"
    "(?:と|と?、(?:そう|こう|[こそ]のように))"
    "(?:考える|思う|存じる|(?<=たいと|べきと|きだと|のだと)(?:考えて|思って)いる)"
    "(?:(?:ところ|わけ|次第|もの|の|ん)(?:である|だ))?$"
)
"""The frame of the speaker's own opinion."""

_PLAN = re.compile("(?<=[るうくすぐつぶむ])(?:こととしている|(?:予定|つもり|所存)(?:である|だ))$")
_QUOTING = re.compile(
    "と(?:思[っわ]|考え|感じ|聞[いく]|伺っ|認識|承知|期待|確信|[い言][っわ]|され)"
    "[ぁ-ん]*(?<!か)(?<!べき)(?<!たい)$"
)
_ADVERBIAL = re.compile(
    "踏まえ|向け|通[じし]|含め|加え|応じ|基づ|受け(?![入付])|[挙あ]げ|[併合あ]わ?せ|伴|限|鑑み|"
    "かんがみ|かけ|も[っち]|沿|際し|初め|目指|[捉と]ら?え|[生活]かし|見据え|して?$|得|先[立駆]|"
    "比べ|従|経て|めぐ|除|立[っち]て?$|考慮|勘案|な[っり]|見て?$|あ[っり]|.*(?:れて?|として?)$|"
    ".*を(?:通[じし]|踏まえ|含め|対象|念頭|視野)"
)
_CLOSING = re.compile("質問|終[わえ了]|移[るり]|要望|願|求め|か$")
_FRAME = re.compile(f"{ADVERSATIVE}$")
_ENDINGS = {
    Mood.QUESTION: "か",
    Mood.SHOULD: "べき(?:だ|である)?|必要がある|ことが(?:必要|重要|大切|肝要|不可欠)(?:だ|である)?",
    Mood.DOING: "[てで]いる(?:ところ(?:だ|である))?",
    Mood.DID: "(?:た|んだ)(?:ところ(?:だ|である))?",
    Mood.WILL: "(?<!もらい)(?<!だき)(?<!願いし)たい|(?<!れ)(?<![あな])(?<!でき)る|[うくぐすつぶむ]",
}
_endings = {mood: re.compile(f"(?:{ending})$") for mood, ending in _ENDINGS.items()}


def is_adverbial(clause: Phrase) -> bool:
    """Whether its verb serves as a particle, and so states nothing by itself."""
    return bool(_ADVERBIAL.match(clause.plain))


def statement(phrase: Phrase) -> str:
    """Its plain form without the が that leads on to the next statement."""
    return _FRAME.sub("", phrase.plain)


def _listens(phrase: Phrase) -> bool:
    """Whether its 伺い asks nothing, as in 意見を伺い、計画を直す."""
    later = [statement(other) for other in phrase.ancestors()]
    asks = any(ASKS.search(said) or _CLOSING.search(said) for said in later)
    return phrase.link is Link.CLAUSE and bool(later) and not asks


def mood_of(phrase: Phrase) -> Mood:
    mood = _mood_of_ending(phrase.plain)
    if mood is Mood.ASK:
        return Mood.OTHER if _listens(phrase) else Mood.ASK
    if phrase.head is None and phrase.text.endswith(("？", "?")):
        return Mood.QUESTION
    return mood if mood is Mood.QUESTION or (phrase.verb and not phrase.negated) else Mood.OTHER


@lru_cache(maxsize=1 << 12)  # Most rules ask for the mood of every phrase.
def _mood_of_ending(plain: str) -> Mood:
    said = _FRAME.sub("", plain)
    if ASKS.search(said) or re.fullmatch("(?:いかが|どう)か", said):
        return Mood.ASK
    said = _PLAN.sub("", OPINION.sub("", said))
    if _QUOTING.search(said):
        return Mood.OTHER  # The tense is that of the thought, and not of the deed.
    return next((mood for mood, ending in _endings.items() if ending.search(said)), Mood.OTHER)
