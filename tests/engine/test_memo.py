from itertools import product

from tiltyard.engine.tactics.memo import MIDDLE, SLOT_BITS, Case, Memo


def test_notes_that_share_a_slot_stay_apart():
    memo = Memo()
    keys = [*product(range(8), range(8), range(1 << SLOT_BITS - 5)), (1, 2, 2**70)]
    for number, key in enumerate(keys):
        note = memo.note(*key)
        assert not note.has_mean
        note.mean, note.has_mean = float(number), True
    assert [memo.note(*key).mean for key in keys] == list(range(len(keys)))


def test_cases_that_differ_in_any_part_stay_apart():
    memo = Memo()
    sizes = [-MIDDLE - 1, -MIDDLE, -1, 1, MIDDLE - 1, MIDDLE, 2 * MIDDLE, 2**40]
    parts = [[size * (part == place) for part in range(6)] for place in range(6) for size in sizes]
    variants = [Case(), *(Case(*each) for each in parts), 0, "heavy", (0, 0, 0, 0, 0, 0)]
    assert len({id(memo.note(1, 2, variant)) for variant in variants}) == len(variants)
    for each, case in zip(parts, variants[1:], strict=False):
        assert memo.note(1, 2, Case(*each)) is memo.note(1, 2, case)


def test_text_stays_apart_from_other_text_and_from_every_small_number():
    memo = Memo()
    variants = ["", "0", "dazed", "stunned", *range(2000)]
    assert len({id(memo.note(1, 2, variant)) for variant in variants}) == len(variants)
    assert memo.note(1, 2, "DAZED".lower()) is memo.note(1, 2, "dazed")
