"""Certificates as Lean 4 files, which a referee can check without trusting this library.

A file is put together from the templates in this folder. Each has definitions, which say what is claimed, and below
them a small checker with the theorem that it is sound. The data of the certificate go into the gaps, and Lean's kernel
runs the checker on them. Nothing is verified here: a wrong certificate gives a file that Lean rejects.
"""

from thelma_sym.formats.lean.writer import write_lean

__all__ = ["write_lean"]
