"""``python -m thelma_sym`` is the ``thelma-sym`` command."""

import sys

from thelma_sym.cli import main

if __name__ == "__main__":
    sys.exit(main())
