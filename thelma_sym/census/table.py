"""Remaking the shipped table of characteristic vectors: ``python -m thelma_sym.census.table [FILE]``."""

from __future__ import annotations

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from thelma_sym.census.enumeration import enumerated
from thelma_sym.realization.lookup import MAX_INPUTS, PATH


def main() -> None:
    """Enumerate on every core, and replace the file once the new one is whole."""
    parser = argparse.ArgumentParser(description="Remake the table of characteristic vectors.")
    parser.add_argument("file", nargs="?", type=Path, default=Path(PATH), help="default: the file in the package")
    target = parser.parse_args().file
    with ProcessPoolExecutor() as pool:
        found = enumerated(MAX_INPUTS, pool)
    draft = target.with_name(f"{target.name}.new")
    draft.write_bytes(found.to_bytes())
    draft.replace(target)
    print(f"{target}: {len(found.least):,} vectors, {found.least.sum():,} with least weights")


if __name__ == "__main__":
    main()
