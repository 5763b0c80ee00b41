"""A result as a text, a link and a picture."""
