from thelma_sym.formats.netlist_writing import write_dot  # noqa: F401
