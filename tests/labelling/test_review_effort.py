from benchmarks.review_effort import Review, first_fifth


def review(wrong=(), sentences=20, opens_on=2, stops=(2, 9, 15)):
    return Review(sentences, frozenset(), frozenset(wrong), 0, 0.0, opens_on, stops)


def test_keys_are_moves_toggles_and_one_enter():
    assert review().keys == 1
    assert review({2}).keys == 2
    assert review({15}).keys == 3  # shift+tab wraps round.
    assert review({2, 10}).keys == 5


def test_the_speech_on_the_line_counts_in_part():
    queue = [review({1, 2}, sentences=40), review({1, 2}, sentences=60)]
    assert first_fifth(queue, lambda r: r.sentences) == 0.25
