"""Reading a file as text, and writing one whole or not at all, for every format."""

from __future__ import annotations

import os
import shutil
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import IO, Any, TypeAlias

from thelma_sym.errors import InputError, LimitExceeded, brief

FilePath: TypeAlias = str | os.PathLike[str]

#: The largest file that is read. A reader holds a few copies of it in memory.
MAX_BYTES = 1 << 29


def name_of_file(source: FilePath | IO[Any]) -> str:
    """What messages call a path or a stream."""
    return os.fspath(source) if isinstance(source, (str, os.PathLike)) else str(getattr(source, "name", "the input"))


def read_file(source: FilePath | IO[Any]) -> bytes:
    """The bytes of a file or a stream. A stream of text is encoded as UTF-8."""
    if not isinstance(source, (str, os.PathLike)) and not hasattr(source, "read"):
        raise InputError(f"file must be a path or an open stream, not {brief(source)}")
    if isinstance(source, str) and ("\n" in source or "\0" in source):
        raise InputError(f"{brief(source)} is not a path; to read text itself, pass io.StringIO(text)")
    name = name_of_file(source)
    try:
        with open(source, "rb") if isinstance(source, (str, os.PathLike)) else nullcontext(source) as stream:
            data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise LimitExceeded(f"{name} is larger than {MAX_BYTES >> 20} MB")
        return data.encode() if isinstance(data, str) else data
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {name}: {getattr(error, 'strerror', None) or error}") from error


def read_text(source: FilePath | IO[Any]) -> str:
    """The text of a UTF-8 file or stream, with or without a byte order mark."""
    try:
        return read_file(source).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        name, line = name_of_file(source), error.object.count(b"\n", 0, error.start) + 1
        if error.object.startswith(b"aig "):
            raise InputError(f"{name} is a circuit in binary AIGER format, and is no text") from None
        raise InputError(f"{name}, line {line}: this is not UTF-8 text; save the file as UTF-8") from None


def write_file(path: FilePath, content: str | bytes) -> None:
    """Write a file whole or not at all. Text is written as UTF-8."""
    write_files({path: content})


def write_files(contents: Mapping[FilePath, str | bytes]) -> None:
    """Write several files. Each goes to a draft beside it, and no old file is replaced until all drafts are whole."""
    drafts: dict[FilePath, Path] = {}
    try:
        for path, content in contents.items():
            data = content.encode() if isinstance(content, str) else content
            if os.path.exists(path) and not os.path.isfile(path):
                Path(path).write_bytes(data)  # a pipe or a device cannot be replaced
            else:
                target = Path(os.path.realpath(path))
                drafts[path] = target.with_name(f".thelma-sym-{os.urandom(8).hex()}")
                _write_draft(drafts[path], data, target)
        for path, draft in drafts.items():
            draft.replace(os.path.realpath(path))
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {path}: {getattr(error, 'strerror', error)}") from error
    finally:
        for draft in drafts.values():
            with suppress(OSError, ValueError):
                draft.unlink()


def _write_draft(draft: Path, data: bytes, target: Path) -> None:
    """The draft is an ordinary file in the target's folder, so it gets the permissions that any new file there gets."""
    with open(draft, "xb") as stream:
        if target.exists():
            open(target, "ab").close()  # a file that may not be written may not be replaced either
            shutil.copymode(target, draft)
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())
