"""Passkeys: making one for a player, and telling whose one is."""
