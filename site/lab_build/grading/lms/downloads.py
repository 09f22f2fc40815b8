"""The files in a folder or a zip file. A zip file is read in memory, and never unpacked."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from lab_build.course.hand_in_format import MAX_BYTES
from lab_build.grading.lms.file_names import sender_of
from lab_build.problems import BuildError

MOST_FILES = 20_000
MOST_BYTES = 2_000_000_000
"""In all the files that are small enough to be read."""
MOST_GROWTH, FREE_BYTES = 100, 200_000_000
"""An archive may unpack to that many times its size, or to this much."""
_TOO_LARGE = f"the file is larger than {MAX_BYTES // 1_000_000} MB"


class File(NamedTuple):
    name: str  # its POSIX path in the download
    content: bytes = b""
    fault: str = ""  # why it was not read


def files_of(source: Path, is_ours: Callable[[Path], bool]) -> Iterator[File]:
    if not source.exists():
        raise BuildError(f"there is no {source}; give --hand-ins a folder or a zip file")
    if source.is_file() and source.suffix.lower() == ".json":
        raise BuildError(f"{source} is one hand-in; give --hand-ins the folder that holds it")
    count = 0
    for file in _in_folder(source, is_ours) if source.is_dir() else _in_archive(source):
        count += 1
        yield file
    if not count:
        raise BuildError(f"{source} holds no files")


def _in_folder(folder: Path, is_ours: Callable[[Path], bool]) -> Iterator[File]:
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    for name, path in sorted(paths.items()):
        if path.is_file() and not (_is_litter(name) or is_ours(path)):
            try:
                is_large = path.stat().st_size > MAX_BYTES
                yield File(name, fault=_TOO_LARGE) if is_large else File(name, path.read_bytes())
            except OSError as error:
                yield File(name, fault=str(error))


def _in_archive(path: Path) -> Iterator[File]:
    try:
        with zipfile.ZipFile(path) as archive:
            for name, member in sorted(_members(path, archive.infolist()).items()):
                if member.file_size > MAX_BYTES:
                    yield File(name, fault=_TOO_LARGE)
                else:
                    with archive.open(member) as file:  # with a limit, as its size may be untrue
                        yield File(name, file.read(MAX_BYTES + 1))
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise BuildError(
            f"{path} is not a zip file, or is damaged ({error}); download it again, "
            "or give --hand-ins a folder"
        ) from None


def _members(path: Path, listed: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    """Judges the archive by its table of contents, before any file in it is read."""

    def refusal(what: str) -> BuildError:
        return BuildError(f"{path} was refused, as {what}; put the hand-ins in a folder instead")

    sizes = [each.file_size for each in listed]
    if len(listed) > MOST_FILES:
        raise refusal(f"it holds more than {MOST_FILES:,} files")
    if (
        sum(sizes) > max(FREE_BYTES, MOST_GROWTH * path.stat().st_size)
        or sum(each for each in sizes if each <= MAX_BYTES) > MOST_BYTES
    ):
        raise refusal(f"it is too large: it unpacks to {sum(sizes) // 1_000_000:,} MB")
    members = {}
    for member in listed:
        name = member.filename.replace("\\", "/").removeprefix("./")
        if name.endswith("/") or not name:
            continue
        if re.match("/|[A-Za-z]:/", name) or ".." in name.split("/"):
            raise refusal(f"the path {name[:100]!r} leads outside it")
        if name in members:
            raise refusal(f"it holds two files called {name[:100]!r}")
        if member.flag_bits & 1:
            raise refusal("it needs a password")
        # Python unpacks the other methods without a limit.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise refusal("it is not compressed in the usual way (Deflate)")
        if not _is_litter(name):
            members[name] = member
    return members


def _is_litter(name: str) -> bool:
    """A student with a single name is often enrolled with a dot as the other, so a name that
    an LMS gave is not taken for a hidden file's."""
    return any(
        part.lower() in ("__macosx", "thumbs.db", "desktop.ini")
        or part.startswith(("._", "~$"))
        or (part.startswith(".") and not sender_of(part))
        for part in name.split("/")
    )
