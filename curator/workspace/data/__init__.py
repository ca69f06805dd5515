"""Whole datasets: in, out, merged, split and checked."""
