"""The text of a file or a stream, on its way in or out, with errors that name the place."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple, TypeAlias

from thelma_sym._backend.files import FilePath, name_of_file, read_file, read_text, write_file
from thelma_sym.core.display import one_line
from thelma_sym.errors import InputError, LimitExceeded, brief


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

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        """Put the name of the file before the messages of a reader that sees only its text."""
        try:
            yield
        except (InputError, LimitExceeded) as error:
            raise type(error)(f"{self.name}{',' if str(error).startswith('line ') else ':'} {error}") from None


File: TypeAlias = FilePath | IO[Any] | Text


def read(file: File) -> Text:
    """The text of a path or an open stream."""
    if isinstance(file, Text):
        return file
    content = read_text(file).replace("\r\n", "\n").replace("\r", "\n")
    return Text(content if content.endswith("\n") else content + "\n", one_line(name_of_file(file)))


def read_bytes(file: File) -> tuple[bytes, str]:
    """The bytes of a path or an open stream, and what messages call it."""
    if isinstance(file, Text):
        return file.content.encode(), file.name
    return read_file(file), one_line(name_of_file(file))


def write(file: File, content: str) -> None:
    """Write to an open stream, or to a path, whole or not at all."""
    if isinstance(file, (str, os.PathLike)):
        write_file(file, content)
    elif not isinstance(file, Text) and hasattr(file, "write"):
        is_binary = isinstance(file, (io.RawIOBase, io.BufferedIOBase)) or "b" in str(getattr(file, "mode", ""))
        file.write(content.encode() if is_binary else content)
    else:
        raise InputError(f"file must be a path or an open stream, not {brief(file)}; the value to write comes first")
