from thelma_sym.core.values import Named  # noqa: F401
