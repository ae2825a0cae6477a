"""An explorer as one HTML file, which needs neither Python nor a network."""

from html import escape

from minimax_lab.display.widgets.widget import script, styles

POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'"


def page(title: str, scene: str) -> str:
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{escape(title)}</title>
<body>
{embedded(scene)}
</html>
"""


def embedded(scene: str) -> str:
    """HTML that shows the explorer where it stands. `scene` is JSON."""
    data = scene.replace("<", "\\u003c")  # so that no name in it can end the script element
    return f"""<style>{styles()}</style>
<noscript>This page needs JavaScript to step through the search.</noscript>
<script type="application/json" id="scene">{data}</script>
<script type="module">{script("explorer/page.js")}</script>"""
