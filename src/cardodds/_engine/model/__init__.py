"""Expressions, queries and results: what every method is asked, and answers."""
