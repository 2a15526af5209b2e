"""The random generator: Blackman and Vigna's xoshiro128**.

No intermediate value reaches 2**63, so the compiled build's native integers give the same bits as Python's.
"""

from typing import Final, final

from mypy_extensions import i64

WORD: Final = 0xFFFFFFFF
SPAN: Final = 0x100000000
MAX_NATIVE_BOUND: Final = 0x7FFFFFFF
GOLDEN_RATIO: Final = 0x9E3779B9


def _mix(word: i64) -> i64:
    """A one-to-one hash of 32 bits, with multipliers from Wellons's hash prospector."""
    word = (word + GOLDEN_RATIO) & WORD
    word = ((word ^ (word >> 16)) * 0x21F0AAAD) & WORD
    word = ((word ^ (word >> 15)) * 0x735A2D97) & WORD
    return word ^ (word >> 15)


def _digest(seed: int, fight: int, stream: int) -> int:
    from hashlib import blake2b

    key = " ".join([hex(seed), hex(fight), hex(stream)])
    return int.from_bytes(blake2b(key.encode(), digest_size=16).digest(), "little")


@final
class Rng:
    """A seeded generator. Each (seed, fight, stream) starts a sequence of its own."""

    def __init__(self, seed: int = 0, fight: int = 0, stream: int = 0) -> None:
        self._a: i64 = 0
        self._b: i64 = 0
        self._c: i64 = 0
        self._d: i64 = 0
        self.reseed(seed, fight, stream)

    def reseed(self, seed: int, fight: int = 0, stream: int = 0) -> None:
        """Start again, as if newly made with these numbers."""
        upper = seed >> 32
        if not (0 <= upper <= WORD and 0 <= fight <= WORD and 0 <= stream <= WORD):
            key = _digest(seed, fight, stream)
            seed, upper, fight, stream = key & WORD, (key >> 32) & WORD, (key >> 64) & WORD, key >> 96
        a: i64 = seed & WORD
        b: i64 = upper
        c: i64 = fight
        d: i64 = stream
        # Each step can be undone, so different keys give different states.
        for _round in range(3):
            a = _mix(a + d)
            b = _mix(b + a)
            c = _mix(c + b)
            d = _mix(d + c)
        if a | b | c | d == 0:  # The one state that the generator never leaves.
            a = 1
        self._a = a
        self._b = b
        self._c = c
        self._d = d

    def word(self) -> i64:
        """The next 32 bits."""
        a = self._a
        b = self._b
        c = self._c ^ a
        d = self._d ^ b
        self._a = a ^ d
        self._b = b ^ c
        self._c = c ^ ((b << 9) & WORD)
        self._d = ((d << 11) & WORD) | (d >> 21)
        scaled = (b * 5) & WORD
        return (((scaled << 7) | (scaled >> 25)) * 9) & WORD

    def below(self, n: int) -> int:
        """One of 0 to n - 1, each equally likely (Lemire's multiply and reject)."""
        if not 0 < n <= MAX_NATIVE_BOUND:
            return self._below_wide(n)
        return int(self.below_small(n))

    def below_small(self, bound: i64) -> i64:
        """`below`, for a bound that is known to be from 1 to MAX_NATIVE_BOUND."""
        product = self.word() * bound
        if product & WORD < bound:
            surplus = SPAN % bound
            while product & WORD < surplus:
                product = self.word() * bound
        return product >> 32

    def sum_below(self, count: i64, bound: i64) -> i64:
        total: i64 = 0
        while count > 0:
            total += self.below_small(bound)
            count -= 1
        return total

    def _below_wide(self, n: int) -> int:
        if n < 1:
            raise ValueError("below() needs a bound of at least 1")
        bits = (n - 1).bit_length()
        while True:
            value = 0
            for _ in range((bits + 31) // 32):
                value = (value << 32) | int(self.word())
            value >>= -bits % 32
            if value < n:
                return value

    def state(self) -> tuple[int, ...]:
        """Four numbers from which `restore` continues the sequence."""
        return (int(self._a), int(self._b), int(self._c), int(self._d))

    def restore(self, state: tuple[int, ...] | list[int]) -> None:
        """Continue from an earlier `state()`."""
        if len(state) != 4 or min(state) < 0 or not 0 < max(state) <= WORD:
            raise ValueError("a generator's state is four 32-bit numbers, not all zero")
        self._a = state[0]
        self._b = state[1]
        self._c = state[2]
        self._d = state[3]
