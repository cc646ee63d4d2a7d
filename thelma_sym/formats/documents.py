"""The library's own file format: one value in a versioned JSON document. doc/files.md specifies it."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from thelma_sym._backend.allowance import Allowance
from thelma_sym._backend.files import File, read, write
from thelma_sym.core import BooleanFunction
from thelma_sym.core.inputs import native
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.formats import json_values
from thelma_sym.formats.json_fields import Codec, Fields
from thelma_sym.formats.outputs import repeated
from thelma_sym.proofs import Certificate

if TYPE_CHECKING:
    from thelma_sym.circuits import Circuit
    from thelma_sym.core import Function
    from thelma_sym.core.proof import Proof
    from thelma_sym.data import Axis, Binarization, BoxGrid, ForbiddenStructure, Scorecard

    DataValue: TypeAlias = Scorecard | ForbiddenStructure | Binarization | BoxGrid | Axis
    #: What a document can hold. Elements and networks are among the proofs.
    Saved: TypeAlias = Function | Proof | Certificate | Circuit | DataValue | dict[str, "Saved"]

FORMAT, VERSION = "thelma-sym", 1


def to_json(value: object) -> str:
    """The document for a function, element, obstruction, network, scorecard or certificate, or a dict of them by name.

    >>> from thelma_sym import ThresholdElement
    >>> from_json(to_json(ThresholdElement(("1/3", 2), 1)))
    ThresholdElement(('1/3', 2), 1)
    """
    return _laid_out({"format": FORMAT, "version": VERSION, **_write(value)}, "\n") + "\n"


def from_json(text: str) -> Saved:
    """The value in a document. A certificate comes back unchecked: call its ``verify``.

    >>> from thelma_sym import ThresholdElement
    >>> from_json(to_json(Certificate("a & b", ThresholdElement((1, 1), 1)))).verify()
    False
    """
    if not isinstance(text, str):
        raise InputError(f"text must be a string, not {brief(text)}; load reads a file")
    try:
        fields = Fields(_parsed(text.removeprefix("\ufeff")), "document", Allowance(len(text)))
        if fields.data.get("format") != FORMAT:
            raise InputError(f'the document is not one of this library: it lacks "format": "{FORMAT}"')
        if (version := fields.get("version", int)) != VERSION:
            raise InputError(f"the document has version {brief(version)}, and this library reads version {VERSION}")
        return _read(fields)
    except RecursionError:
        raise LimitExceeded("the document is nested too deeply") from None


def save(value: object, file: File) -> None:
    """Write :func:`to_json` to an open stream, or to a path, whole or not at all."""
    write(file, to_json(value))


def load(file: File) -> Saved:
    """Read what :func:`save` wrote."""
    text = read(file)
    with text.named_in_errors():
        return from_json(text.content)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_float=str)
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}, column {error.colno}: this is not valid JSON ({error.msg})") from None
    except InputError:
        raise
    except ValueError:
        raise InputError("the document has a very long number outside quotes; write it as a string") from None


def _codecs() -> Iterator[Codec]:
    yield Codec("certificate", Certificate, _write_certificate, _read_certificate)
    yield Codec("collection", dict, _write_collection, _read_collection)
    yield from json_values.CODECS
    # These layers load only for their own values.
    from thelma_sym.formats import json_data, json_optimal

    yield from (*json_optimal.CODECS, *json_data.CODECS)


def _write(value: object) -> dict[str, Any]:
    value = dict(value) if isinstance(value, Mapping) else native(value)
    for kind in type(value).__mro__:  # the most special class that has a codec
        for codec in _codecs():
            if codec.kind is kind:
                return {"type": codec.name, **codec.write(value)}
    raise InputError(f"{brief(value)} cannot be saved; these can: {', '.join(codec.name for codec in _codecs())}")


def _read(fields: Fields) -> Any:
    name = fields.get("type", str)
    if (codec := next((codec for codec in _codecs() if codec.name == name), None)) is None:
        raise InputError(f"{fields.path} has the unknown type {brief(name)}")
    try:
        return codec.read(fields)
    except InputError as error:
        raise error if str(error).startswith(fields.path) else InputError(f"{fields.path}: {error}") from None


def _write_certificate(certificate: Certificate) -> dict[str, Any]:
    fields = {"function": _write(certificate.function), "proof": _write(certificate.proof)}
    if hasattr(certificate, "scorecard"):
        fields["scorecard"] = _write(certificate.scorecard)
    if certificate.claim is None:
        return fields
    if isinstance(certificate.function, BooleanFunction):
        fields["function"] |= json_values.write_definition(certificate.function)
    return {"claim": certificate.claim, **fields}


def _read_certificate(fields: Fields) -> Certificate:
    if fields.child("function").get("type", str) not in ("function", "partial_function"):
        raise InputError(f"{fields.path}.function must have the type 'function' or 'partial_function'")
    function, proof = _read(fields.child("function")), _read(fields.child("proof"))
    if "scorecard" not in fields.data:
        return Certificate(function, proof, claim=fields.optional("claim", str))
    from thelma_sym.data import CardCertificate

    return CardCertificate(function, proof, _read(fields.child("scorecard")))


def _write_collection(values: Mapping[str, Any]) -> dict[str, Any]:
    if not all(isinstance(name, str) for name in values):
        raise InputError(f"the keys of a saved dict must be strings, unlike {brief(list(values))}")
    return {"items": {name: _write(value) for name, value in values.items()}}


def _read_collection(fields: Fields) -> dict[str, Any]:
    items = fields.child("items")
    return {name: _read(items.child(name)) for name in items.data}


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key could show a reader one proof and the checker another."""
    if len(found := dict(pairs)) < len(pairs):
        raise InputError(f"the document repeats the key {brief(repeated(key for key, _ in pairs)[0])} in one object")
    return found


def _laid_out(data: Any, newline: str) -> str:
    """JSON with one field a line, and one line for each item of a list of objects."""
    inner = newline + "  "
    if isinstance(data, dict) and data:
        fields = (f"{inner}{json.dumps(key)}: {_laid_out(item, inner)}" for key, item in data.items())
        return "{" + ",".join(fields) + newline + "}"
    if isinstance(data, list) and data and isinstance(data[0], dict):
        return "[" + ",".join(inner + json.dumps(item) for item in data) + newline + "]"
    return json.dumps(data)
