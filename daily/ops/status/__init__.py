"""What an operator needs to know of a site: `daily status`, and the figures that the metrics share with it."""
