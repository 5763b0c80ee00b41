"""The rules, scoring and tactics guides."""
