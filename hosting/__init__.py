"""Builds the site. docs/hosting.md describes it."""
