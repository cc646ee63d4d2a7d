from thelma_sym.core.tokens import without_comments  # noqa: F401
