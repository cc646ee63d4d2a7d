"""Reading and writing text files, for every format."""

from __future__ import annotations

import os
import shutil
import stat
import tempfile
from contextlib import nullcontext
from pathlib import Path
from typing import IO, Any, TypeAlias

from thelma_sym.errors import InputError, LimitExceeded

FilePath: TypeAlias = str | os.PathLike[str]

MAX_BYTES = 1 << 29


def name_of_file(source: FilePath | IO[Any]) -> str:
    """What messages call a path or a stream."""
    return os.fspath(source) if isinstance(source, (str, os.PathLike)) else str(getattr(source, "name", "the input"))


def read_text(source: FilePath | IO[Any]) -> str:
    """The text of a UTF-8 file or stream, with or without a byte order mark."""
    name = name_of_file(source)
    try:
        with open(source, "rb") if isinstance(source, (str, os.PathLike)) else nullcontext(source) as stream:
            data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise LimitExceeded(f"{name} is larger than {MAX_BYTES >> 20} MB")
        return data.removeprefix("\ufeff") if isinstance(data, str) else data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{name}, line {line}: this is not UTF-8 text; save the file as UTF-8") from None
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {name}: {getattr(error, 'strerror', None) or error}") from error


def write_text(path: FilePath, text: str) -> None:
    """Write a file whole or not at all: the text goes to a new file, which then takes the place of the old one."""
    try:
        data = text.encode()
        if os.path.exists(path) and not stat.S_ISREG(os.stat(path).st_mode):
            Path(path).write_bytes(data)  # a pipe or a device cannot be replaced
            return
        target = Path(os.path.realpath(path))
        if target.exists():
            open(target, "ab").close()  # a file that may not be written may not be replaced either
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".thelma-sym-") as folder:
            with open(draft := Path(folder, "draft"), "wb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {path}: {getattr(error, 'strerror', error)}") from error
