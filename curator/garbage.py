"""When to collect garbage in the processes that are Curator's own: see `gc.set_threshold`.

Importing and reading make many objects and little garbage. Looking for it every 700 objects, as
Python does, costs a fifth of a command's time.
"""

import gc

RARELY = (500_000, 20, 20)
BRIEFLY = (2_000, 10, 100)
"""For a screen: often among new objects, and seldom among all, since that would stall a key."""


def catch_up() -> None:
    """At a quiet moment, make the full collection that `BRIEFLY` puts off, if one is due."""
    if gc.get_count()[2] >= 10:
        gc.collect()
