"""The split that a file or folder names, by the convention of Hugging Face's `datasets`."""

import re
from functools import lru_cache
from pathlib import Path

from curator.records import CuratorError, Split

_KEYWORDS = {
    **dict.fromkeys(("train", "training"), Split.TRAIN),
    **dict.fromkeys(("validation", "valid", "dev", "val"), Split.DEV),
    **dict.fromkeys(("test", "testing", "eval", "evaluation"), Split.TEST),
}
_BETWEEN_WORDS = re.compile(r"[-._ 0-9]+")


def called(name: str) -> Split | None:
    """The split that a name stands for, if it says nothing else."""
    return _KEYWORDS.get(re.sub(r"[-_ ]?(?:set|split)$", "", name.lower()))


@lru_cache(maxsize=1)  # Each record of a file asks.
def of_path(path: Path, root: Path, by_own_name: bool) -> tuple[Split, str] | None:
    """The split of a file under `root`, and the name that gives it.

    Folders come before the file, as in `datasets`. The root is not part of a data set and may be
    called `my-test`, so it counts last, and only if it is called after a split and nothing else.
    """
    *folders, own = path.relative_to(root).parts or ("",)
    undecided = ""
    for name in [*reversed(folders), *([own] if by_own_name else [])]:
        words = _BETWEEN_WORDS.split(name.lower())
        splits = list(dict.fromkeys(_KEYWORDS[word] for word in words if word in _KEYWORDS))
        if len(splits) == 1:
            return splits[0], name
        if splits:
            undecided = f"{name} names the splits {' and '.join(splits)}"
    if undecided:
        raise CuratorError(
            f"{path}: {undecided}. Rename it, give each record a split, or take none from the "
            "name with --map split="
        )
    return (split, root.name) if (split := called(root.name)) else None
