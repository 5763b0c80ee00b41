"""The scripts that fitted the weights of bot version 1."""
