"""Every estimate."""
