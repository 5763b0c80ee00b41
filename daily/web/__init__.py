"""Internal. The site: rely on its routes, not on these modules."""
