"""The text of a file or a stream, on its way in or out, with errors that name the place."""

from __future__ import annotations

import io
import os
from typing import IO, Any, NamedTuple, TypeAlias

from thelma_sym.core.display import one_line
from thelma_sym.errors import InputError, brief
from thelma_sym.kernel.files import FilePath, read_text, write_text

File: TypeAlias = FilePath | IO[Any]


class Text(NamedTuple):
    """What a file holds, with every line ended by a line feed alone, and what messages call the file."""

    content: str
    name: str

    def place(self, line: int) -> str:
        """The start of a message about a line."""
        return f"{self.name}, line {line}"

    def error(self, line: int, message: str) -> InputError:
        """The refusal of a line."""
        return InputError(f"{self.place(line)}: {message}")


def read(file: File | Text) -> Text:
    """The text of a path or an open stream."""
    if isinstance(file, Text):
        return file
    if not isinstance(file, (str, os.PathLike)) and not hasattr(file, "read"):
        raise InputError(f"file must be a path or an open stream, not {brief(file)}")
    if isinstance(file, str) and ("\n" in file or "\0" in file):
        raise InputError(f"{brief(file)} is not a path; to read text itself, pass io.StringIO(text)")
    name = os.fspath(file) if isinstance(file, (str, os.PathLike)) else getattr(file, "name", "the input")
    content = file.read().removeprefix("\ufeff") if isinstance(file, io.TextIOBase) else read_text(file)
    if "\r" in content:
        content = content.replace("\r\n", "\n").replace("\r", "\n")
    return Text(content if content.endswith("\n") else content + "\n", one_line(str(name)))


def write(file: File, content: str) -> None:
    """Write to an open stream, or to a path, whole or not at all."""
    if isinstance(file, (str, os.PathLike)):
        write_text(file, content)
    elif hasattr(file, "write"):
        file.write(content.encode() if isinstance(file, (io.RawIOBase, io.BufferedIOBase)) else content)
    else:
        raise InputError(f"file must be a path or an open stream, not {brief(file)}; the value to write comes first")
