"""Curator: curate training data for extractive summarisation."""
