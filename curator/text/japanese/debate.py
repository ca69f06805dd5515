"""The set phrases with which speakers ask, take up a question, and move on."""

import re

from curator.text.debate import Phrases
from curator.text.japanese.cues import CUES

_ENDING = 40
_REQUEST = re.compile(
    r"(?:(?:伺(?!って)|お尋ね(?!で|が)|お聞き(?!して[おい])|お聞かせ"
    r"|(?:お答え|お示し|お教え|お伝え|説明|教えて|答えて|示して)(?:くだ|下さ|いただ|頂|願)"
    r"|(?:見解|所見|所信|答弁|決意|認識|説明|考え|回答)を(?:求め|お願い|問|いただ|願))"
    r"[ぁ-ん申上致思下頂願、]{0,18}(?:(?:私の)?.{0,2}質問を終[ぁ-ん]{2,12})?"
    r"|(?:す|せん|(?<!ないで)しょう|した|いかが)か|[?？])[。．]?\Z"
)

_OPENER = rf"(?:{'|'.join(CUES.openers)}|続けて|同じく|終わりに)"
_ABOUT = "に(?:ついて|つきまして|関して|関しまして|関する)"
_IS = "で(?:す|(?:あり|ござい)ま(?:す|した))"
_QUESTION = "[ご御]?(?:再々?度?の?[ご御]?)?(?:質問|質疑|お尋ね)"
_HEADING = re.compile(
    rf"[^。]{{2,60}}?(?:{_ABOUT}(?:{_IS}|、?お答え)|(?:{_ABOUT}の?|の){_QUESTION}(?:{_IS}|が(?:あり|ござ)))"
    rf"|{_OPENER}[、，][^。]{{2,50}}?(?:{_ABOUT}|{_IS}[が。])"
)
# 商店街への支援でございます。 names a subject, where a sentence with は or が states something.
_BARE_HEADING = re.compile(
    r"(?![こそ]|さらに|また|なお|あわせ|[今来]年度|今回)(?:(?![重必]要)[^。はがも]){3,36}"
    rf"(?<=[^ぁ-ん]|み){_IS}(?:。|が、)"
)
_POLITE_END = re.compile("[ぁ-んご御質問疑尋答申上思致、]{0,20}[。．]?")
_PROMISES_ANSWER = re.compile(r"お答え[ぁ-ん申上致]{1,10}ます。\Z")
_PLEDGE = re.compile(r"(?:まいり|参り|いき|考えて(?:おり|い|ござい)|存じ)ます。\Z")
_ANNOUNCEMENT = re.compile(rf"{_OPENER}?[^。]{{2,40}}{_ABOUT}[^。]{{2,16}}。")

_TAKES_UP = (
    # 山田議員の一般質問にお答えします。 私からは二点のご質問にお答えします。
    rf"(?!.*{_ABOUT}の?[ご御]?質)(?:.{{0,30}}(?:議員|委員|先生|[点問])|{_OPENER}?、?(?:私から)?)"
    rf"[ぁ-ん、]{{0,8}}(?:代表|一般)?(?:{_QUESTION})?"
    r"[ぁ-ん、私順次対関]{0,12}(?:お答え|[ご御]?答弁|(?<=質問|質疑|尋ね)[がを])[ぁ-ん申上致思頂戴]{0,12}(?:ます|ました)"
)
_HANDS_OVER = (
    r"(?:なお|また|以上)?.{0,8}(?:残余|残り|その他|そのほか|他|以降)の.{0,4}(?:質問|質疑|お尋ね|答弁)"
    r".{0,70}(?:答弁|お答え|から).{0,20}"
)
_CLOSES = (
    rf"(?:私から[はの]、?|答弁は)?以上{_IS}|(?:[ご御]清聴、?)?(?:どうも|誠に)?ありがとうございました"
    r"|(?:以上[ぁ-ん]{0,6}、?)?(?:私の)?(?:再|一般|代表)?(?:質問|答弁)を終わ[ぁ-ん]{2,12}"
)
_COURTESY = re.compile(rf"(?:{_TAKES_UP}|{_HANDS_OVER}|{_CLOSES})[。．]?(?:（拍手）)?")
_LONGEST_COURTESY = 110

_NEXT_ITEM = re.compile(
    r"日程第|議題と|議題に供|採決|(?:質問|質疑)[はを].{0,4}終[わ了結]|散会|閉会"
)
_ANSWERING = re.compile(
    r"(?:お答え|答弁)を?(?:いたし|致し|し|申し上げ|させていただき)ます|[ご御](?:質問|質疑)|お尋ね[のでがに]"
)
_OPENING = 120


def _opens_answer(sentence: str, before: str) -> bool:
    """As 次に、防災についてですが、… does."""
    if _HEADING.match(sentence):
        return True
    return bool(_PLEDGE.search(before[-_ENDING:]) and _BARE_HEADING.match(sentence))


def _only_names(sentence: str) -> bool:
    if _PROMISES_ANSWER.search(sentence[-_ENDING:]):
        return True
    heading = _HEADING.match(sentence) or _BARE_HEADING.match(sentence)
    return heading is not None and _POLITE_END.fullmatch(sentence, heading.end()) is not None


PHRASES = Phrases(
    calls_for_answer=lambda sentence: bool(_REQUEST.search(sentence[-_ENDING:])),
    announces=lambda sentence: bool(_ANNOUNCEMENT.fullmatch(sentence)),
    opens_answer=_opens_answer,
    only_names=_only_names,
    addresses=lambda request, office: bool(office) and office in request.replace(f"副{office}", ""),
    is_courtesy=lambda text: len(text) <= _LONGEST_COURTESY and bool(_COURTESY.fullmatch(text)),
    moves_on=lambda text: bool(_NEXT_ITEM.search(text)),
    says_it_answers=lambda text: bool(_ANSWERING.search(text, 0, _OPENING)),
)
