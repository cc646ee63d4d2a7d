"""These names are in ``_backend/files.py``."""

from thelma_sym._backend.files import File, Text, read, read_bytes, write

__all__ = ["File", "Text", "read", "read_bytes", "write"]
