"""The way from any file to speeches, which starts in `pipeline`."""
