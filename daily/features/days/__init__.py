"""Each date's deal, with its seal, par and best line."""
