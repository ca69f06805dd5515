"""Text files, and folders of them."""
