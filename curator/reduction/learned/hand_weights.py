"""The log odds that editors keep a word, before any reference is read. `features` has the names."""

_RARELY_KEPT = {"つく": -0.4, "行く": -0.7, "言う": -0.4, "又": -0.4, "等": -0.3, "都": -0.25}
_RARELY_KEPT |= dict.fromkeys("事物様為", -0.2)

HAND_WEIGHTS: dict[str, float] = {
    **{"bias": -0.4, "question": -0.3, "among 0 0": 0.2, "shared 1 True": 0.4},
    # The more there is to say, and the further from the end, the less of it is kept.
    **{f"load {step}": max(-1.2, min(0.5, 0.3 * (5 - step))) for step in range(30)},
    **{f"reach {step}": max(-0.7, min(0.0, 0.15 * (3 - step))) for step in range(30)},
    **{f"answer place {fifth}": 0.15 * (fifth - 3) for fifth in range(5)},
    **{f"question place {fifth}": 0.1 * (fifth - 2) for fifth in range(5)},
    **{"left 4 ASK": 0.7, "left 5 ASK": 1.0, "left 6 ASK": 0.4},
    **{"branch ROOT": 0.2, "branch CLAUSE": 0.3, "branch BUT": -0.3, "branch PARALLEL": -0.4},
    **{"branch CONNECTIVE": -1.0, "kind 代名詞  ": -1.4, "kind 連体詞  ": -1.4},
    **{"kana 副詞 True": -1.0, "kana 名詞 True": -0.6, "kana 形状詞 False": 0.5, "last 等": -0.5},
    **{"kind 名詞 普通名詞 サ変可能": 0.3, "kind 名詞 普通名詞 副詞可能": -0.4},
    **{"kind 動詞 非自立可能 ": -0.5, "answer date": 0.5, "answer figure": 0.2},
    # What the heading or the question has said need not be said again.
    **{"question topic whole True": -0.8, "printed whole True": -0.2},
    **{f"word {lemma}": weight for lemma, weight in _RARELY_KEPT.items()},
}
