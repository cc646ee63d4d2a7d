"""The separation problem of each kind of function."""
