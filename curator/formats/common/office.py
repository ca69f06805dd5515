"""Word and Excel files without the time of day, so that equal data gives equal bytes."""

import shutil
import tempfile
from datetime import datetime
from typing import IO, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

EPOCH = datetime(1980, 1, 1)


def repack(saved: IO[bytes], stream: BinaryIO) -> None:
    # A zip that is written straight to a pipe is laid out differently.
    with ZipFile(saved) as parts, tempfile.TemporaryFile() as scratch:
        with ZipFile(scratch, "w") as packed:
            for part in parts.infolist():
                entry = ZipInfo(part.filename)
                entry.compress_type, entry.create_system = ZIP_DEFLATED, 0
                entry.file_size = part.file_size
                with parts.open(part) as source, packed.open(entry, "w") as target:
                    shutil.copyfileobj(source, target)
        scratch.seek(0)
        shutil.copyfileobj(scratch, stream)
