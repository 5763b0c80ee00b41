"""Internal. The only code that knows Redis. docs/storage.md describes what it keeps."""
