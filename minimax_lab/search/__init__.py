"""The searches. They know the `Game` interface and no particular game.

`minimax`, `alphabeta`, `expectiminimax` and `mcts` stand alone. For `make_ai`, read searcher.py,
table.py, deepening.py and ai.py, in that order; the other files serve those four.
"""
