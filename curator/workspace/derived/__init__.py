"""What is worked out from a speech and stored beside it."""
