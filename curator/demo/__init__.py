"""Model-written papers from the assembly of a fictional city, for trying Curator out."""

from pathlib import Path

SPEECHES = Path(__file__).with_name("speeches.jsonl")
"""Ready-made speeches with their summaries."""
MINUTES = Path(__file__).with_name("minutes.txt")
"""One sitting as an assembly publishes it, on other subjects than `SPEECHES`."""
NEWSLETTER = Path(__file__).with_name("newsletter.csv")
"""What was printed of it. The last entry is from another day, and 補聴器 has a wrong amount."""
