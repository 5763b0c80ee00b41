"""The settings page, and the browser's time zone."""
