import pytest

from curator.reduction.grammar.dependencies import analyse
from curator.reduction.learned.clarity import cost_of_dropping, cost_of_ending, cost_of_keeping
from tests.reduction.sentences import parses


@pytest.mark.parametrize(
    ("cost", "sentence", "costly", "free"),
    [
        (cost_of_keeping, "この結果を踏まえ、橋を直します。", "この", "橋を"),
        (cost_of_keeping, "橋を守る市は、導入を急ぎます。", "導入を", "橋を"),
        (cost_of_keeping, "速やかに撤廃するよう強く求めます。", "撤廃", "強く"),
        (cost_of_dropping, "今後、耐震性の向上策を示します。", "耐震性の", "今後"),
        (cost_of_dropping, "橋を守るため、早急に対策を進めます。", "ため", "早急に"),
        (cost_of_ending, "橋を調べ、来年に直すとの方針を示しております。", "示して", "調べ"),
        (cost_of_ending, "取り組みを強化し、橋を直します。", "強化し", "直し"),
    ],
)
def test_what_a_reader_would_stumble_on_has_a_cost(cost, sentence, costly, free):
    phrases = analyse(*parses([sentence]))
    first, second = (next(p for p in phrases if p.text.startswith(t)) for t in (costly, free))
    assert cost(first) > cost(second) == 0
