"""The few words that a digest adds, and how it names speakers, in each speech's language."""

import re
from dataclasses import dataclass

from curator.records import Language, Role, Speech
from curator.text import fold
from curator.text.japanese.speakers import Speaker, is_title, parse_speaker


@dataclass(frozen=True, slots=True)
class Captions:
    question: str = "Q"
    answer: str = "A"
    after_name: str = ": "
    dated: str = "{title} ({date})"
    day: str = "{}-{:02}-{:02}"
    no_topic: str = "(no topic)"
    not_approved: str = "(not approved)"
    too_long: str = "(too long: {length}/{limit})"
    answered_under: str = "(answered under {name})"


_WORDINGS = {
    Language.JAPANESE: Captions(
        question="問",
        answer="答",
        after_name="　",
        dated="{title}（{date}）",
        day="{}年{}月{}日",
        no_topic="（見出しなし）",
        not_approved="【未承認】",
        too_long="【字数超過 {length}/{limit}】",
        answered_under="（答弁は{name}の項）",
    )
}
_DAY = re.compile(r"(\d{4})-(\d\d)-(\d\d)")
_MEMBERS_TITLE = re.compile(r"(?:委員|議長|委員長|会長)\Z")


def wording(speech: Speech) -> Captions:
    return _WORDINGS.get(speech.language) or Captions()


def heading(speech: Speech) -> str:
    """Its title, with the day of a sitting, since several days often have one title."""
    words, title = wording(speech), speech.title.strip()
    if not (speech.sitting and (day := _DAY.fullmatch(str(speech.meta.get("date"))))):
        return title
    date = words.day.format(*map(int, day.groups()))
    if date.removeprefix(day[1])[1:] in fold(title):
        return title
    return words.dated.format(title=title, date=date) if title else date


@dataclass(frozen=True, slots=True)
class Name:
    full: str
    """For a heading: 山田太郎議員, or 知事　乙川花子."""
    short: str
    """Before an answer: an official's title alone."""
    role: Role | None


def name_of(speech: Speech) -> Name:
    label = speech.speaker.strip()
    if speech.language is not Language.JAPANESE or not label:
        return Name(label, label, speech.role)
    who = _speaker(speech)
    role = speech.role or who.role
    if not (who.name and role):
        bare = who.position or (who.name if speech.sitting else label)
        return Name(bare, bare, role)
    if role is Role.MEMBER:
        title = who.position if _MEMBERS_TITLE.search(who.position) else "議員"
        return Name(who.name + title, who.name + title, role)
    return Name(f"{who.position}　{who.name}".strip(), who.position or who.name, role)


def _speaker(speech: Speech) -> Speaker:
    """As the reader of minutes took it apart, or else from the label."""
    name, position = (str(speech.meta.get(key) or "") for key in ("name", "position"))
    if speech.sitting and (name or position):
        return Speaker(name, position)
    who = parse_speaker(speech.speaker)
    # In 山田太郎（民主党）, the brackets hold a party and not an office.
    return who if is_title(who.position) or not who.position else Speaker(who.name)
