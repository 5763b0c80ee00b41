"""What a finished deal has to teach."""
