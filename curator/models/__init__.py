"""Models score and pick sentences without seeing a reference."""
