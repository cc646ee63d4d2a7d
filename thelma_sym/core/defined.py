from thelma_sym.core.base import ALWAYS_TABLE  # noqa: F401
