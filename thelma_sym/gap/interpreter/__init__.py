"""A small interpreter for the part of GAP that Thelma's users write. A script reaches no file and no Python."""
