"""Thresholds for `gc.set_threshold`, in the processes that are Curator's own.

Importing and reading make many objects and little garbage. Looking for it every 700 objects, as
Python does, costs a fifth of a command's time.
"""

RARELY = (500_000, 20, 20)
BRIEFLY = (50_000, 20, 20)
"""For a screen, where a long collection would stall a key."""
