"""Scorecards: the card, the proof that there is none, and the search behind :func:`fit`."""
