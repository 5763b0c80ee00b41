"""A module for each feature, each with a ``blueprint`` that the app finds by itself."""
