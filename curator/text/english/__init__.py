"""Everything that depends on English."""
