"""ROUGE, extraction scores, their intervals, and agreement between reviewers."""
