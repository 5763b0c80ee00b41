"""What every feature's store stands on: the connection, scripts, encodings and the private server."""
