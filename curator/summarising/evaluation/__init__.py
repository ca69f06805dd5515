"""How good systems' picks and summaries are."""
