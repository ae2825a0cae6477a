"""The explorer for Monte Carlo tree search."""
