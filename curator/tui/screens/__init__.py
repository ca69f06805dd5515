"""The screens and dialogs that the review screen opens."""
