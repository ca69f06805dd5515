"""Invented minutes."""

from dataclasses import replace

from curator.pairing import pair_replies
from curator.records import Role, Sentence, Speech, Status
from curator.text.detection import language_of
from curator.text.sentences import split_sentences

MEMBER, OFFICIAL, CHAIR, UNKNOWN = Role.MEMBER, Role.OFFICIAL, Role.CHAIR, None

ASKS_LIBRARY = (
    "市立図書館は午後五時に閉館するため、会社員や高校生は平日にほとんど利用できないのが実情です。"
    "図書館の開館時間を夜間まで延長すべきと考えますが、見解を伺います。"
)
ASKS_PARK = (
    "中央公園では遊具の老朽化が進み、昨年は幼児の負傷事故も起きて、保護者から不安の声が届いています。"
    "老朽化した遊具の点検と更新を急ぐべきですが、見解を伺います。"
)
ASKS_BUS = (
    "山間部では路線バスの減便が続き、運転免許を返納した高齢者の通院や買い物が難しくなっています。"
    "予約制の乗合タクシーを導入すべきと考えますが、市長の見解を伺います。"
)
ON_LIBRARY = (
    "図書館の開館時間についてですが、利用者調査でも夜間の要望が多く寄せられました。"
    "来年度から、平日の閉館を午後八時とする試行を始めてまいります。"
)
ON_PARK = (
    "次に、公園の遊具についてですが、専門業者による緊急点検を年内に実施します。"
    "危険と判定された遊具は、三年間で全て更新してまいります。"
)
ON_BUS = (
    "乗合タクシーについてのご質問でございます。"
    "山間部の二地区で秋から実証運行を行い、高齢者の移動手段を確保してまいります。"
)


def spoken(name, text, speaker="", topic=""):
    language = language_of(text)
    spans = enumerate(split_sentences(text, language), 1)
    sentences = tuple(Sentence(n, start, end, text[start:end]) for n, (start, end) in spans)
    return Speech(name, text, sentences, 50, language=language, speaker=speaker, topic=topic)


def placed(speech, day, utterance, role):
    return replace(speech, sitting=day, role=role, meta={"date": day, "utterance": str(utterance)})


def sitting(*utterances, day="2024-06-10", prefix=""):
    """From a speaker, a role and passages for each utterance. The ids run 1a, 1b, 2a."""
    passages = []
    for n, (speaker, role, *texts) in enumerate(utterances, 1):
        for letter, text in enumerate(texts, ord("a")):
            speech = spoken(f"{prefix}{n}{chr(letter)}", text, speaker)
            if role is CHAIR:
                speech = replace(speech, status=Status.EXCLUDED)
            passages.append(placed(speech, day, n, role))
    return passages


def linked(passages):
    links = pair_replies(passages)
    return [replace(p, replies_to=links.get(p.id, ())) for p in passages]
