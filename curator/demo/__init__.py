"""Model-written speeches from the assembly of a fictional city, for trying Curator out."""

from pathlib import Path

SPEECHES = Path(__file__).with_name("speeches.jsonl")
