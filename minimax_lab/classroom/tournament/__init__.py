"""Tournaments of heuristics and players that repeat exactly."""

from minimax_lab.classroom.tournament.results import Tournament
from minimax_lab.classroom.tournament.schedule import round_robin, swiss

__all__ = ["Tournament", "round_robin", "swiss"]
