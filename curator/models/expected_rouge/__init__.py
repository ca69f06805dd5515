"""A regression on each sentence's expected ROUGE."""
