"""The scripts that fit the bots' tables by self-play. See docs/bots.md."""
