"""Which build this is."""


def is_compiled() -> bool:
    from tiltyard.dice import rng

    return not str(rng.__file__).endswith(".py")
