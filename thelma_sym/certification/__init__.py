"""Certificates for every claim: the searches of the layers below, each with the proof that nothing better exists."""

from thelma_sym.certification.claims import certify

__all__ = ["certify"]
