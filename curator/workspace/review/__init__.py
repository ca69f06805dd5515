"""Reviewers' edits, and the queue that hands them speeches."""
