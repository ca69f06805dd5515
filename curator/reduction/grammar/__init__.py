"""What a shortened Japanese sentence must keep, and how it may end."""
