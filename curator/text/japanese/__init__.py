"""Everything that depends on Japanese."""
