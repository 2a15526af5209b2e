from tiltyard.engine.tactics.memo import SLOTS, Memo


def test_notes_that_share_a_slot_stay_apart():
    memo = Memo()
    keys = [(1, 2, 3), (1, 2, 3 + SLOTS), (1 + SLOTS, 2, 3), (1, 2 + SLOTS, 3), (1, 2, 3 + SLOTS * 2**70)]
    for number, key in enumerate(keys):
        note = memo.note(*key)
        assert not note.has_mean
        note.mean, note.has_mean = float(number), True
    assert [memo.note(*key).mean for key in keys] == [0, 1, 2, 3, 4]
