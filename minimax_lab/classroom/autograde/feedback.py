"""A student's page: each task's answer, points and reports. It has no flags and no hidden tests."""

from html import escape

from minimax_lab.classroom.autograde.lab import Lab
from minimax_lab.classroom.autograde.marks import Mark
from minimax_lab.display import palette

STYLE = f"""
body {{ max-width: 54em; margin: 2em auto; padding: 0 1em; font: 16px/1.5 sans-serif; }}
h2 {{ margin: 1.8em 0 0.4em; font-size: 1.15em; }}
pre {{ margin: 0.4em 0; padding: 0.5em 0.8em; font-size: 13px; white-space: pre-wrap; }}
pre {{ overflow-wrap: anywhere; background: {palette.TILE}; }}
section {{ margin: 0.8em 0; padding-left: 0.8em; border-left: 4px solid {palette.MAX}; }}
section.full {{ border-color: {palette.MIN}; }}
section pre {{ padding: 0; background: none; }}
img {{ max-width: 100%; zoom: 0.5; }}
"""


def feedback_page(lab: Lab, mark: Mark, name: str) -> str:
    parts = [f"<h1>{escape(lab.title)}</h1>"]
    if mark.score is None:
        parts.append(f"<p>{escape(name)}: this file could not be graded. Ask your instructor.</p>")
    else:
        total = sum(lab.points.values())
        parts.append(f"<p>{escape(name)}: <b>{mark.score:g} of {total:g} points</b></p>")
    for id in lab.cells if mark.tests else ():
        if id in lab.solutions:
            code = mark.answers.get(id, "(no answer)")
            parts.append(f"<h2>Your {escape(id)}</h2><pre>{escape(code)}</pre>")
        elif test := mark.tests.get(id):
            kind = "full" if test.points == lab.points[id] else ""
            parts.append(f'<section class="{kind}"><b>{test.points:g} of {lab.points[id]:g}</b>')
            parts.append(f"<pre>{escape(test.text)}</pre>")
            for png in test.pictures:
                parts.append(f'<img alt="Your search" src="data:image/png;base64,{escape(png)}">')
            parts.append("</section>")
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    head += f"<title>{escape(lab.title)}</title><style>{STYLE}</style>"
    return f'<!doctype html>\n<html lang="en">{head}\n' + "\n".join(parts) + "\n</html>\n"
