from thelma_sym.core.values import Keyed  # noqa: F401
