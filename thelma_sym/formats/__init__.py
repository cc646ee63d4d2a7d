"""Files: the library's own JSON documents, and the formats of other tools."""

from thelma_sym.formats.documents import from_json, load, save, to_json

__all__ = ["from_json", "load", "save", "to_json"]
