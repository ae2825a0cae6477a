"""Pickles an entrant so that its `random` is a generator of its own.

Seeding the worker's is not enough. `from random import choice` would take along a copy of the
notebook's generator, and Dask draws from the worker's while a game is under way.
"""

import io
import pickle
import random
from types import ModuleType
from typing import Any

import cloudpickle

SHARED = vars(random)["random"].__self__


def dumps(player: object) -> bytes:
    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, item: object) -> str | None:
            if item is random:
                return "module"
            return "generator" if item is SHARED else None

    file = io.BytesIO()
    Pickler(file).dump(player)
    return file.getvalue()


def loads(packed: bytes, seed: str) -> Any:
    generator, module = random.Random(seed), ModuleType("random")
    for name, item in vars(random).items():
        is_bound = getattr(item, "__self__", None) is SHARED
        setattr(module, name, getattr(generator, name) if is_bound else item)

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, key: str) -> object:
            return module if key == "module" else generator

    return Unpickler(io.BytesIO(packed)).load()
