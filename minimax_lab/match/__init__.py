"""A game in progress: turns, undo, hints and review. It draws nothing."""
