"""One folder a widget, with its Python and its JavaScript."""
