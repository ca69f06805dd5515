"""PriorSum and the baselines of its paper (Cao et al. 2015)."""
