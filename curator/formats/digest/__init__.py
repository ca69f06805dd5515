"""The finished summaries, for an editor."""
