"""Raw minutes, cut into passages."""
