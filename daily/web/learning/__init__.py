"""What the rules, scoring and tactics pages show. Internal."""
