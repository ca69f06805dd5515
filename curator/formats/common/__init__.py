"""What all readers use: the open file, the names of columns, and values as people type them."""
