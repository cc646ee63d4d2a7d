"""The folder in which a long run keeps its finished parts.

The file ``job.txt`` says which run the folder belongs to. Each part is a file, written whole or not at all: a checksum
of the job, the part's number and its answer, and then the answer as a Python literal, which is parsed and never run.
"""

from __future__ import annotations

import ast
import dis
import hashlib
import inspect
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from os import PathLike
from pathlib import Path
from types import CodeType
from typing import Any

import numpy as np

from thelma_sym._backend.files import write
from thelma_sym.errors import InputError, brief


class Checkpoints:
    """The answers of ``function`` for the parts of one job. A folder that holds anything else is refused."""

    def __init__(self, folder: str | PathLike[str], job: str, function: Callable[..., object]) -> None:
        self.folder = Path(folder)
        self._job = f"thelma-sym census of {job}; question {_digest(_description(function))[:16]}\n"
        record = self.folder / "job.txt"
        if record.exists():
            if record.read_bytes() != self._job.encode():
                raise self._another_job()
        elif self.folder.is_file() or any(self.folder.glob("[!.]*")):
            raise InputError(f"{self.folder} is in use for something else; name a new or an empty folder")
        else:
            self.folder.mkdir(parents=True, exist_ok=True)
            write(record, self._job)

    def resume(self, first: object, count: int) -> set[int]:
        """The numbers of the finished parts, given a fresh answer for part 0. Damaged parts count as unfinished."""
        present = {number for number in range(count) if self._path(number).exists()}
        finished = {number for number in present if self._text(number) is not None}
        if damaged := sorted(present - finished):
            warnings.warn(f"the parts {brief(damaged)} in {self.folder} are damaged, and are done again", stacklevel=2)
        if 0 in finished and self.load(0) != first:
            raise self._another_job()
        self.save(0, first)
        return finished | {0}

    def save(self, number: int, answer: object) -> None:
        """Keep the answer of a part, which :func:`plain` has accepted."""
        text = ascii(answer)
        write(self._path(number), f"{self._checksum(number, text)}\n{text}\n")

    def load(self, number: int) -> Any:
        """The answer of a finished part."""
        if (text := self._text(number)) is None:
            raise InputError(f"{self._path(number)} was changed during the run; start again to do that part anew")
        return ast.literal_eval(text)

    def _text(self, number: int) -> str | None:
        checksum, _, text = self._path(number).read_text("ascii", "replace").rstrip().partition("\n")
        return text if checksum == self._checksum(number, text) else None

    def _path(self, number: int) -> Path:
        return self.folder / f"part-{number:04}.txt"

    def _checksum(self, number: int, text: str) -> str:
        return _digest(f"{self._job}{number}\n{text}")

    def _another_job(self) -> InputError:
        return InputError(
            f"{self.folder} holds the parts of another job, with other inputs, another function or another version "
            "of the library; name a new folder"
        )


def plain(answer: Any) -> Any:
    """The answer as it will come back from a folder: with Python's numbers and lists in place of numpy's."""
    if isinstance(answer, (np.ndarray, np.generic)):
        return plain(answer.tolist())
    if isinstance(answer, Mapping):
        return {plain(key): plain(value) for key, value in answer.items()}
    for kind in (list, tuple, set):
        if isinstance(answer, kind):
            return kind(map(plain, answer))
    with suppress(ValueError, SyntaxError):
        if type(answer) in (int, bool, str) or ast.literal_eval(ascii(answer)) == answer:
            return answer
    raise InputError(
        f"a folder keeps numbers, text, and lists, tuples, sets and dicts of them, but the function gave "
        f"{brief(answer)}; convert it, for example with str or to_json"
    )


def _description(function: Any) -> str:
    """What tells two questions apart: the function's name and source, and the plain values that it takes or uses."""
    if isinstance(function, partial):
        return _description(function.func) + _plain_values({**dict(enumerate(function.args)), **function.keywords})
    text = getattr(function, "__qualname__", type(function).__qualname__)
    with suppress(OSError, TypeError):  # a built-in function has no source, nor has one typed at the plain prompt
        text += inspect.getsource(function)
    if inspect.isfunction(function):
        used = _global_names(function.__code__)
        in_module: dict[Any, object] = {name: value for name, value in function.__globals__.items() if name in used}
        defaults: dict[Any, object] = {
            **dict(enumerate(function.__defaults__ or ())),
            **(function.__kwdefaults__ or {}),
        }
        text += _plain_values({**in_module, **inspect.getclosurevars(function).nonlocals, **defaults})
    return text


def _global_names(code: CodeType) -> set[str]:
    """The global names that some code reads, also within its comprehensions and inner functions."""
    own = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    return own.union(*(_global_names(inner) for inner in code.co_consts if inspect.iscode(inner)))


def _plain_values(values: Mapping[Any, object]) -> str:
    texts = []
    for name, value in values.items():
        with suppress(InputError):
            value = plain(value)
            texts.append(f"{name}={sorted(map(ascii, value)) if isinstance(value, set) else value!a}")
    return ",".join(sorted(texts))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
