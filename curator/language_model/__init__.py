"""Asking a language model: prompts, an OpenAI-compatible endpoint, and checks on its replies."""
