"""JSON and JSONL, in and out."""
