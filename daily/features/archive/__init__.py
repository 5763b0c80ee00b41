"""The calendar of past deals."""
