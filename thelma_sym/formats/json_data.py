"""The values of the data layer as JSON objects."""

from thelma_sym.formats.json_fields import Codec

CODECS: list[Codec] = []
