"""Internal. The error that reaches whoever runs the site as one line, with no traceback."""


class SetupError(Exception):
    """A setting, a port, a folder or a Redis that cannot be used. The message says what to do."""
