"""A program that seeds itself from the clock, or from nothing, gets the check's seed. A fixed seed is its own choice."""

import random
import time

SOURCE = random.Random(int(launcher.SEED))
real_seed = random.Random.seed


def seed(self, a=None, version=2):
    is_number = isinstance(a, (int, float)) and abs(a) < 1e30
    from_clock = is_number and any(abs(a / unit - time.time()) < 2**23 for unit in (1, 1e3, 1e6, 1e9))
    real_seed(self, SOURCE.getrandbits(62) if a is None or from_clock else a, version)


random.seed(int(launcher.SEED))
random.Random.seed = seed
random.seed = random.random.__self__.seed
