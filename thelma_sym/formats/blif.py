from thelma_sym.formats.netlist_writing import write_blif  # noqa: F401
