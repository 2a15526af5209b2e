from tiltyard.engine.tactics.memo import SLOTS, Case, Memo


def test_notes_that_share_a_slot_stay_apart():
    memo = Memo()
    keys = [(1, 2, 3), (1, 2, 3 + SLOTS), (1 + SLOTS, 2, 3), (1, 2 + SLOTS, 3), (1, 2, 3 + SLOTS * 2**70)]
    for number, key in enumerate(keys):
        note = memo.note(*key)
        assert not note.has_mean
        note.mean, note.has_mean = float(number), True
    assert [memo.note(*key).mean for key in keys] == [0, 1, 2, 3, 4]


def test_cases_that_differ_in_any_part_stay_apart():
    memo = Memo()
    cases = [Case(), *(Case(*[SLOTS * (part == place) for part in range(6)]) for place in range(6))]
    variants = [*cases, 0, "heavy", (0, 0, 0, 0, 0, 0)]
    assert len({id(memo.note(1, 2, variant)) for variant in variants}) == len(variants)
    assert memo.note(1, 2, Case(0, SLOTS)) is memo.note(1, 2, cases[2])
