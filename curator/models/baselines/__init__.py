"""Models that learn nothing."""
