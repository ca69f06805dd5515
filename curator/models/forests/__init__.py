"""Progressive random forests (Ogawa et al. 2019)."""
