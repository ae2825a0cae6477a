"""From a course system's download to its gradebook. nbgrader runs and scores the notebooks."""
