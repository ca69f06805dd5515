from curator.text.memo import memoised


def test_results_are_kept_until_there_are_too_many():
    remembered = memoised(lambda key: object())
    first = remembered("first")
    assert remembered("first") is first
    for key in range(100_000):
        remembered(key)
    assert remembered("first") is not first
