"""What several models build on."""
