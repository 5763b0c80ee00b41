"""Browsers' push subscriptions, and the notes that wait to be sent to them."""
