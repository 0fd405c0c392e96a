"""A program that seeds itself from the clock, or from nothing, gets the check's seed. A fixed seed is its own choice."""

import random
import time

SOURCE = random.Random(int(launcher.SEED))
real_seed = random.Random.seed


def is_unchosen(a):
    is_number = isinstance(a, (int, float)) and abs(a) < 1e30
    return a is None or (is_number and any(abs(a / unit - time.time()) < 2**23 for unit in (1, 1e3, 1e6, 1e9)))


def seed(self, a=None, version=2):
    real_seed(self, SOURCE.getrandbits(62) if is_unchosen(a) else a, version)


def seed_numpy(module):
    """pandas and scikit-learn draw from the global generator. Every other one gets its entropy from `randbits`."""
    source = random.Random("numpy" + launcher.SEED)
    module.bit_generator.randbits = source.getrandbits
    seed_global, default_rng = module.seed, module.default_rng
    module.seed = lambda seed=None: seed_global(source.getrandbits(32) if is_unchosen(seed) else seed)
    module.default_rng = lambda seed=None: default_rng(None if is_unchosen(seed) else seed)
    seed_global(int(launcher.SEED))


class SeedOnImport:
    """NumPy is slow to import, so it is seeded when the program asks for it."""

    def find_spec(self, name, path=None, target=None):
        if name != "numpy.random":
            return None
        others = [finder for finder in sys.meta_path if finder is not self and hasattr(finder, "find_spec")]
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec is not None and not str(spec.origin).startswith(launcher.WORK):
            load = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (load(module), seed_numpy(module))
        return spec


random.seed(int(launcher.SEED))
random.Random.seed = seed
random.seed = random.random.__self__.seed
if "numpy.random" in sys.modules:
    seed_numpy(sys.modules["numpy.random"])
else:
    sys.meta_path.insert(0, SeedOnImport())
