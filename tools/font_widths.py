"""Write the table of character widths by which figures are laid out, from matplotlib's font."""

import json
from pathlib import Path

from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import LoadFlags

TABLE = Path(__file__).resolve().parent.parent / "minimax_lab/display/figures/widths.json"
LATIN, GREEK, CYRILLIC = range(0x20, 0x17F), range(0x391, 0x3CA), range(0x410, 0x450)
CODES = [*LATIN, *GREEK, *CYRILLIC, *map(ord, "–‘’“”→−∞≈≤≥▲▼●")]


def widths(weight):
    font = get_font(findfont(FontProperties(family="DejaVu Sans", weight=weight)))
    font.set_size(1000, 72)
    return {
        chr(code): round(font.load_char(code, LoadFlags.NO_HINTING).linearHoriAdvance / 65536e3, 3)
        for code in CODES
        if chr(code).isprintable() and font.get_char_index(code)
    }


if __name__ == "__main__":
    table = {weight: widths(weight) for weight in ("normal", "bold")}
    TABLE.write_text(json.dumps(table, ensure_ascii=False) + "\n", encoding="utf-8")
