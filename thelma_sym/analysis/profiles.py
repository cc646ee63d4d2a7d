"""Moved to core."""

from thelma_sym.core.profiles import MAX_PROFILES, profile_rows, profile_values  # noqa: F401
