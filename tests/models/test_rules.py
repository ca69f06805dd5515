from dataclasses import replace

import pytest

from curator import models
from curator.records import Language, Role, Source
from curator.text.japanese.signposts import is_answer
from tests.models.assembly import japanese, sources

ANSWER = (
    "次に、通学路の安全についてのご質問でございます。",
    "子供が毎日歩く通学路の安全を守ることは、極めて重要でございます。",
    "来年度は、新たに十二校の周辺で防護柵を設置してまいります。",
    "今後とも、誰もが安心して暮らせるまちの実現に全力で取り組んでまいります。",
)
QUESTION = (
    "次に、通学路について伺います。",
    "先月、市内で児童が車にはねられる事故がありました。",
    "通学路には、速やかに防護柵を設置すべきと考えます。",
    "見解を伺います。",
)


def top(source):
    (found,) = models.load(models.BUILT_IN_MODEL, {}).predict([source])
    return 1 + found.scores.index(max(found.scores))


def test_an_answer_s_news_outranks_its_heading_premise_and_pledge():
    assert top(Source(ANSWER, 50)) == 3


def test_a_demand_outranks_the_bare_request_after_it():
    assert top(Source(QUESTION, 50)) == 3


@pytest.mark.parametrize(("asked", "n"), [("防護柵の設置を。", 1), ("街路灯の増設を。", 2)])
def test_the_question_tells_which_sentence_replies(asked, n):
    sentences = [f"通学路には、順次、{what}を進めてまいります。" for what in WORKS]
    assert top(Source((*sentences, *ANSWER[1:2] * 6), 50, question_summary=asked)) == n


WORKS = ("防護柵の設置", "街路灯の増設")


def test_wording_tells_an_answer_unless_the_role_does():
    assert is_answer(Source(ANSWER, 50))
    assert not is_answer(Source(QUESTION, 50))
    assert is_answer(Source(QUESTION, 50, role=Role.OFFICIAL))
    assert not is_answer(Source(ANSWER, 50, role=Role.MEMBER))


def test_english_comes_to_its_point_where_the_authors_speak():
    abstract = ("Bridges age quickly.", "We count the old bridges.", "Old bridges age badly.")
    assert top(Source(abstract, 25, Language.ENGLISH)) == 2


def test_forests_stored_without_the_rules_are_scored_without_them():
    weights = models.train("forests", japanese(12)).model.weights()
    older = models.load("forests", {k: v for k, v in weights.items() if k != "ja.trust"})
    plain = sources(japanese(1))[0]
    asked = replace(plain, question_summary=plain.sentences[0])
    assert len(set(older.predict([plain, asked]))) == 1
    assert len(set(models.load("forests", weights).predict([plain, asked]))) == 2
