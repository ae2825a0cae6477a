"""Makes other people's random code repeat."""

import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def seeded(seed: str) -> Iterator[None]:
    """Seed the shared generators, and put them back afterwards: they may be the notebook's."""
    numpy = sys.modules.get("numpy")
    python_state = random.getstate()
    random.seed(seed)
    if numpy:
        numpy_state = numpy.random.get_state()
        numpy.random.seed(random.Random(seed).getrandbits(32))
    try:
        yield
    finally:
        random.setstate(python_state)
        if numpy:
            numpy.random.set_state(numpy_state)
