"""How wide a label is. The widths are in a table, since a browser has no matplotlib to ask."""

import json
from functools import lru_cache
from pathlib import Path
from unicodedata import east_asian_width

FONT = "DejaVu Sans"  # It ships with matplotlib, so figures come out alike on every machine.
MONO = "DejaVu Sans Mono"
# In ems, by weight and then by character. tools/font_widths.py writes it.
WIDTHS = json.loads(Path(__file__).with_name("widths.json").read_bytes())
MONO_WIDTH, OTHER_WIDTH = 0.602, 1.0


@lru_cache(maxsize=10_000)
def text_width(text: str, size: float, weight: str = "normal", family: str = FONT) -> float:
    def ems(character: str) -> float:
        if family == MONO and east_asian_width(character) != "W":
            return MONO_WIDTH
        return float(WIDTHS[weight].get(character, OTHER_WIDTH))

    return size * max(sum(map(ems, line.rstrip())) for line in text.split("\n"))
