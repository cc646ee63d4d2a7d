from thelma_sym.formats.netlist_writing import Layout  # noqa: F401
