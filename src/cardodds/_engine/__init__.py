"""Counting, sampling and solving. Nothing here reads text or the table of games."""
