"""What all pages share: identity, languages, limits, errors and the card table."""
