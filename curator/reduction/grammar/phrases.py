"""Phrases: GiNZA's segments, joined wherever a cut would leave a fragment."""

import re
from bisect import bisect
from dataclasses import dataclass, field
from functools import cached_property

from curator.records import Span
from curator.reduction.grammar.inflection import plain
from curator.reduction.grammar.links import Link, link_of
from curator.reduction.parsing import Parse
from curator.text import Word, locate
from curator.text.brackets import BRACKETS
from curator.text.japanese.numerals import expressions
from curator.text.japanese.words import words

_DEPENDENT = frozenset({"助詞", "助動詞", "接尾辞", "補助記号", "空白"})
_NOUNS = frozenset({"名詞", "代名詞", "接頭辞", "接尾辞", "記号"})
_LEANING = frozenset({"為る", "成る", "致す", "為す", "言う", "無い", "様", "事", "為", "物", "訳"})
_NEGATIONS = frozenset({"ない", "無い", "ず", "まい"})

# How one segment ends and the next begins, where the two are one expression.
_FIXED = {
    "に": "つ[いき]|お[いきけ]|よ[っりるれ]|[対関][しす]|と[っり]|[当あわ]た[っりる]|際し",
    "と": "ともに|共に|同時に|[いゆ言][うっいえわ]|し[てたま]|する|いたし|な[っりるら]|"
    "考え[まるて]|思[いうっわ]|存じ",
    "[てで][はも]?": "い[かきくけこっなまらるただて、]|ま[いえ]|参[りる]|お[りるらきく]|ほし|欲し|"
    "もら|くださ|くれ|くる|き[たてま]|しま[いうっ]|み[るたてま]|あ[りるっ]|ござい|な[いくからり]",
    "(?:なけれ|ね)ば|なくては|ざるを": "なら|なり|いけ|[得え]",
    "[るうくすぐつぶむたいな]": "(?:ところ|わけ|もの|つもり|次第|の|ん)[でだ]|"
    "よう|べ[きく]|ほか|など",
    "[るうくすぐつぶむ]": "こと(?:で、|により|によっ|と(?:し|いたし|する))|"
    "(?:予定|所存|つもり)[でだ]|ことが(?:必要|重要|大切|肝要|不可欠)[でだと]|必要が(?:あ|ござ)",
    ".必要が": "あ|ござ",
    "[るうくすぐつぶむ]こと": "で、|により|によっ",
    "ことが": "でき|(?:必要|重要|大切|肝要|不可欠)[でだと]",
    "こと[とに]": "な[っりる]|し|いたし",
    "を": "(?:中心|対象|契機|目途|めど|機|前提|念頭|視野|もと|基)[にと]|初め|はじめ|いたし|"
    "し[まてた]|する|され|お?(?:伺|聞かせ|尋ね)|お(?:示し|知らせ|答え)(?:くだ|願)",
    "(?:所見|見解|答弁|認識|決意|考え)を": "求め|お示し|お聞き|お答え|問",
    "^(?:こう|そう|どう|ああ)": "し[たて]|い[うっ]",
    "^(?:この|その|どの|我が|わが|同)": "よう|ため|もの|程度|くらい|国|党|会派",
    "^(?:これ|それ)": "ら|まで",
    "どのように|どう": "し[てた]|す[るれべ]|な[っりる]",
    "^引き": "続き",
    "べき|[るたい]": "もの[とだで]",
    "こと": "な[くい]",
    "の": "よう|ごと",
    "(?:まで|今|来|れ)": "以[上来降外]",
    "[一-龥]": "ある|なく|ない",
    "[^、]": "及び|および|並びに|ならびに|または|又は|かつ|もしくは",
    "かつ": "",
    "^もう": "一|少し",
    "的、": "[一-龥]{2}的",
    "か": "どうか|否か",
    "^いずれに": "し",
    "しか": "[い言]",
    "ようが": "な[いく]|あり",
    "いう": "ふうに",
    "いうふうに": "考え[まるて]|思[いうっわ]",
    "もちろんの": "こと",
    "一[刻日]も": "早[くい]",
    "[いるたきだ]、": "(?:そう|こう|[こそ]のように)(?:思[いうっ]|考え[まるて])",
    "そう|こう|[こそ]のように": "思[いうっ]|考え[まるて]|期待|願[いうっ]|信じ|認識",
}
# It is searched in both segments, with a line break between them.
_FIXED_EXPRESSION = re.compile(
    "|".join(f"(?:{left})\n(?:{right})" for left, right in _FIXED.items())
)


@dataclass(eq=False)
class Phrase:
    """A node of the tree, which `repairs` and `dependencies` go on to fill in."""

    index: int
    span: Span
    text: str
    words: tuple[Word, ...]
    plain: str
    """Its plain form without final punctuation, which is what rules match."""
    link: Link
    head: "Phrase | None" = None
    children: list["Phrase"] = field(default_factory=list)
    required: bool = False

    @property
    def comma(self) -> bool:
        return self.text.endswith(("、", "，"))

    @cached_property
    def noun(self) -> tuple[Word, ...]:
        """The noun that it starts with, unless that is the stem of a verb or an adjective."""
        run: list[Word] = []
        for word, following in zip(self.words, (*self.words[1:], None), strict=False):
            inside = word.pos in _NOUNS or word.surface == "・" or word.subpos.startswith("括弧")
            inside |= _is_deverbal(word, following)
            if inside or (word.pos == "形状詞" and not run):
                run.append(word)
            else:
                stem = word.lemma in ("為る", "致す", "出来る") or word.surface == "な"
                adverb = bool(run) and "形状詞" in run[-1].pos + run[-1].subpos
                return () if stem or adverb else tuple(run)
        return tuple(run)

    @cached_property
    def noun_text(self) -> str:
        return "".join(word.surface for word in self.noun)

    @cached_property
    def verb(self) -> Word | None:
        """Its first verb, other than those of compound particles and the copula."""
        padded = (None, *self.words, None)
        if self.link is Link.TIME:
            return None
        for before, word, following in zip(padded, self.words, padded[2:], strict=False):
            if word.pos == "動詞" and not _is_deverbal(word, following):
                bound = before is not None and before.surface in ("に", "で", "と", "は")
                return None if bound and word.lemma != "成る" else word
        return None

    @property
    def action(self) -> bool:
        """Whether its noun is one word for an action, such as 活用."""
        return len(self.noun) == 1 and self.noun[0].detail == "サ変可能"

    @property
    def leans(self) -> bool:
        """Whether it starts with a word that means nothing without the one before it."""
        return any(word.lemma in _LEANING for word in self.words[:1])

    @property
    def predicate(self) -> bool:
        """Whether it can have a subject."""
        clausal = self.link in (Link.BUT, Link.CLAUSE, Link.QUESTION, Link.RELATIVE)
        if clausal or self.head is None or self.verb or "であ" in self.plain:
            return True
        return any(word.pos == "形容詞" for word in self.words)

    @cached_property
    def negated(self) -> bool:
        denies = any(word.lemma in _NEGATIONS for word in self.words)
        return denies and not re.search("(?:なけれ|ね)ば(?:なら|いけ)|ないの?か", self.plain)

    def has(self, *links: Link) -> bool:
        return any(child.link in links for child in self.children)

    def subtree(self) -> list["Phrase"]:
        found = [self]
        for phrase in found:
            found.extend(phrase.children)
        return found

    def ancestors(self) -> list["Phrase"]:
        found, phrase = [], self.head
        while phrase:
            found.append(phrase)
            phrase = phrase.head
        return found

    def tie(self, ancestor: "Phrase") -> None:
        """Make it stay whenever an ancestor does."""
        path = [self, *self.ancestors()]
        for phrase in path[: path.index(ancestor)] if ancestor in path else ():
            phrase.required = True

    def attach(self, head: "Phrase") -> None:
        if self.head:
            self.head.children.remove(self)
        self.head = head
        head.children.append(self)
        head.children.sort(key=lambda child: child.index)


def phrases_of(parse: Parse) -> list[Phrase]:
    """The phrases of a sentence, attached as the parser has them."""
    text = parse.text
    analysed = words(text)
    if not analysed:
        return []
    word_at = {span.start: at for at, span in enumerate(locate(text, analysed))}
    enclosed, stray = _brackets(text)
    enclosed.update(at for start, end in expressions(text) for at in range(start + 1, end))
    starts = [0]
    pauses = (pause.end() for pause in re.finditer("[ぁ-ん]、", text))  # The parser misses some.
    for start in sorted({*pauses, *(segment.start for segment in parse.segments)} - enclosed):
        left, right, at = text[starts[-1] : start], text[start : start + 8], word_at.get(start)
        if at and not _joined(left, right, analysed[at - 1], analysed[at]):
            starts.append(start)
    phrases = []
    for index, (start, end) in enumerate(zip(starts, [*starts[1:], len(text)], strict=True)):
        offsets = [at for at in range(start, end) if at not in stray]
        said = "".join(text[at] for at in offsets).strip()
        own = tuple(analysed[word_at[at]] for at in offsets if at in word_at)
        bare = re.sub(r"[、，。．.！？!?\s]+$", "", plain(own))
        phrases.append(Phrase(index, Span(start, end), said, own, bare, link_of(own, bare)))
    heads = {segment.end: parse.segments[segment.head].start for segment in parse.segments}
    for phrase in phrases[:-1]:
        phrase.attach(phrases[bisect(starts, heads.get(phrase.span.end, phrase.span.end)) - 1])
    return phrases


def _is_deverbal(word: Word, following: Word | None) -> bool:
    """Whether a verb or an adjective serves as a noun, as in あり方, 盛り上げを or 長さ."""
    if following is None:
        return False
    if word.pos == "形容詞":
        return following.subpos == "名詞的"
    if word.pos != "動詞" or word.form != "連用形-一般":
        return False
    compound = following.subpos == "名詞的" or following.pos == "名詞"
    return compound or following.surface in ("方", "を", "の", "が", "や")


def _brackets(text: str) -> tuple[set[int], set[int]]:
    """The offsets inside pairs of brackets, and those of brackets that have no partner."""
    enclosed: set[int] = set()
    stray, opened = set(), []
    for at, character in enumerate(text):
        if character in BRACKETS:
            opened.append(at)
        elif opened and character == BRACKETS[text[opened[-1]]]:
            enclosed.update(range(opened.pop() + 1, at + 1))
        elif character in BRACKETS.values():
            stray.add(at)
    return enclosed, stray.union(opened)


def _joined(left: str, right: str, before: Word, after: Word) -> bool:
    """Whether two segments are one phrase. `before` and `after` are the words where they meet."""
    if after.pos in _DEPENDENT and after.subpos != "括弧開":
        return not (after.pos == "接尾辞" and before.surface == "、")
    if after.pos == "名詞" and (
        link_of((before,), left) is Link.CONNECTIVE or left.endswith(("引き続き", "限り"))
    ):
        return False
    if before.pos == "接頭辞" or before.surface == "・":
        return True
    if before.pos in _NOUNS or (before.pos == "形状詞" and before.lemma != "様"):
        compound = after.pos in ("名詞", "接頭辞", "形状詞") or after.subpos == "括弧開"
        if compound or after.lemma in ("為る", "致す", "出来る"):
            return True
    if before.pos == after.pos == "動詞" and before.form.startswith("連用形"):
        return after.subpos == "非自立可能"
    return bool(_FIXED_EXPRESSION.search(f"{left}\n{right}"))
