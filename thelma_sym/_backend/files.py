"""Reading a file or a stream as text, with errors that name the place, and writing files whole or not at all."""

from __future__ import annotations

import io
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeAlias

from thelma_sym.errors import InputError, LimitExceeded, brief

FilePath: TypeAlias = str | os.PathLike[str]
File: TypeAlias = "FilePath | IO[Any] | Text"

#: The largest file that is read. A reader holds a few copies of it in memory.
MAX_BYTES = 1 << 29
#: The paths of open streams. The shell may have pointed one at an ordinary file, such as a log, which has to stay.
_DESCRIPTOR = re.compile(r"/dev/(?:stdout|stderr|fd/[0-9]+)")


class Text(NamedTuple):
    """What a file holds, with every line ended by a line feed alone, and what messages call the file."""

    content: str
    name: str

    def error(self, line: int, message: str) -> InputError:
        """The refusal of a line."""
        return InputError(f"{self.name}, line {line}: {message}")

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        """Put the name of the file before the messages of a reader that sees only its text."""
        try:
            yield
        except (InputError, LimitExceeded) as error:
            raise type(error)(f"{self.name}{',' if str(error).startswith('line ') else ':'} {error}") from None


def read(file: File) -> Text:
    """The text of a path or an open stream."""
    return file if isinstance(file, Text) else decoded(*read_bytes(file))


def read_bytes(file: File) -> tuple[bytes, str]:
    """The bytes of a path or an open stream, and what messages call it. A stream of text is encoded as UTF-8."""
    if isinstance(file, Text) or not (isinstance(file, (str, os.PathLike)) or hasattr(file, "read")):
        raise InputError(f"file must be a path or an open stream, not {brief(file)}")
    if isinstance(file, str) and ("\n" in file or "\0" in file):
        raise InputError(f"{brief(file)} is not a path; to read text itself, pass io.StringIO(text)")
    name = os.fspath(file) if isinstance(file, (str, os.PathLike)) else str(getattr(file, "name", "the input"))
    name = name if name.isprintable() else ascii(name)[1:-1]
    try:
        with open(file, "rb") if isinstance(file, (str, os.PathLike)) else nullcontext(file) as stream:
            data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise LimitExceeded(f"{name} is larger than {MAX_BYTES >> 20} MB")
        return data.encode() if isinstance(data, str) else data, name
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {name}: {getattr(error, 'strerror', None) or error}") from error


def decoded(data: bytes, name: str) -> Text:
    """The text in the bytes of a UTF-8 file, with or without a byte order mark."""
    try:
        content = data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        if data.startswith(b"aig "):
            raise InputError(f"{name} is a circuit in binary AIGER format, and is no text") from None
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{name}, line {line}: this is not UTF-8 text; save the file as UTF-8") from None
    return Text(content.removesuffix("\n") + "\n", name)


def write(file: File, content: str) -> None:
    """Write to an open stream, or to a path, whole or not at all."""
    if isinstance(file, (str, os.PathLike)):
        write_files({file: content})
    elif not isinstance(file, Text) and hasattr(file, "write"):
        is_binary = isinstance(file, (io.RawIOBase, io.BufferedIOBase)) or "b" in str(getattr(file, "mode", ""))
        try:
            file.write(content.encode() if is_binary else content)
        except UnicodeEncodeError as error:
            raise InputError(f"cannot write {getattr(file, 'name', 'to the stream')}: {error}") from None
    else:
        raise InputError(f"file must be a path or an open stream, not {brief(file)}; the value to write comes first")


def write_files(contents: Mapping[FilePath, str | bytes]) -> None:
    """Write several files, text as UTF-8. No old file is replaced until each new one stands whole beside it.

    Such a draft is an ordinary file in the target's folder, so it gets the permissions that any new file there gets.
    """
    drafts: dict[FilePath, Path] = {}
    try:
        for path, content in contents.items():
            data, target = content.encode() if isinstance(content, str) else content, Path(os.path.realpath(path))
            if _DESCRIPTOR.fullmatch(os.fspath(path)) or (os.path.exists(path) and not os.path.isfile(path)):
                with open(path, "ab") as stream:  # a pipe, a device or an open stream cannot be replaced
                    stream.write(data)
                continue
            drafts[path] = target.with_name(f".thelma-sym-{os.urandom(8).hex()}")
            with open(drafts[path], "xb") as stream:
                if target.exists():
                    open(target, "ab").close()  # a file that may not be written may not be replaced either
                    shutil.copymode(target, drafts[path])
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
        for path, draft in drafts.items():
            draft.replace(os.path.realpath(path))
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {path}: {getattr(error, 'strerror', error)}") from error
    finally:
        for draft in drafts.values():
            with suppress(OSError, ValueError):
                draft.unlink()
