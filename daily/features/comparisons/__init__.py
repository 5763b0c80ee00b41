"""Where two games of one deal split."""
