"""Sliders that redraw a picture."""
