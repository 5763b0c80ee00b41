"""Every Redis key, a module for each feature.

The part in braces picks the Cluster slot, and a script may only touch keys that share it.
"""
