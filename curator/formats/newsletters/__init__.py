"""The questions and answers that an assembly's newsletter prints."""
