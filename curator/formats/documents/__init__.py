"""The lines of text in a page, a Word file or a PDF."""
