from thelma_sym.formats.netlist_writing import write_verilog  # noqa: F401
