"""Attaching a newsletter's entries to the passages that they were written from."""
