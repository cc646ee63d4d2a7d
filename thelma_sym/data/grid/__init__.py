"""Boxes in the plane, where threshold separability needs no linear program (Boros and Felici, 2013)."""
