"""Seven playable lessons for a newcomer. Nothing of them is stored."""
