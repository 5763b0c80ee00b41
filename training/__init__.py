"""The scripts that fit the bots' weights by self-play. See docs/bots.md."""
