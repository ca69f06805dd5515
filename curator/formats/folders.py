"""A folder of texts. Each text in it is a speech, and each folder in it a cluster."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from curator.formats import limits, text_files
from curator.formats.inputs import opened
from curator.formats.interface import ReadOptions, Record
from curator.formats.saving import MANIFEST_SUFFIX
from curator.records import CuratorError

_TEXT_SUFFIXES = (".txt", ".text", ".md", "")
_NOT_DATA = re.compile(r"[.]|~\$|__MACOSX|(?:readme|licen[cs]e)(?:\.|$)", re.IGNORECASE)
_DOCUMENT_FOLDERS = ("docs", "documents", "texts")
_REFERENCE_FOLDERS = ("models", "summaries", "references")
_REFERENCE_FILE = re.compile(
    r"(?:(?P<owner>.+)[._-])?(?:summary|reference|要約)[._-]?\d*", re.IGNORECASE
)
_DUC_REFERENCE = re.compile(r"(?P<owner>D\d+)\.(?P<kind>[MP])\.(?P<limit>\d+)\..*", re.IGNORECASE)


@dataclass(slots=True)
class Contents:
    """The files under a folder, by what they are."""

    root: Path
    data: list[Path] = field(default_factory=list)
    texts: list[Path] = field(default_factory=list)
    references: list[Path] = field(default_factory=list)
    others: list[Path] = field(default_factory=list)


def contents(root: Path, data_suffixes: tuple[str, ...]) -> Contents:
    found = Contents(root)
    for path in sorted(root.rglob("*"), key=_naturally):
        parts, suffix = path.relative_to(root).parts, path.suffix.lower()
        hidden = any(map(_NOT_DATA.match, parts)) or path.name.endswith(MANIFEST_SUFFIX)
        if hidden or not path.is_file():
            continue
        if suffix in data_suffixes:
            found.data.append(path)
        elif _DUC_REFERENCE.fullmatch(path.name):
            found.references.append(path)
        elif suffix not in _TEXT_SUFFIXES and not _is_newswire(path):
            found.others.append(path)
        elif _in_reference_folder(parts) or _REFERENCE_FILE.fullmatch(path.stem):
            found.references.append(path)
        else:
            found.texts.append(path)
    return found


def _naturally(path: Path) -> list[list[str]]:
    """Puts 2.txt before 10.txt."""
    return [[re.sub(r"\d+", lambda n: n[0].zfill(20), part), part] for part in path.parts]


def _in_reference_folder(parts: tuple[str, ...]) -> bool:
    return any(part.lower() in _REFERENCE_FOLDERS for part in parts[:-1])


def _is_newswire(path: Path) -> bool:
    with opened(path, ReadOptions()) as file:
        return b"<TEXT>" in file.head(1 << 14)


def _home(path: Path, root: Path) -> Path:
    """The folder that a file belongs to, looking through `docs`, `models` and the like."""
    sorting = path.parent.name.lower() in (*_DOCUMENT_FOLDERS, *_REFERENCE_FOLDERS)
    return path.parent.parent if sorting and path.parent != root else path.parent


def records(found: Contents, options: ReadOptions) -> Iterator[Record]:
    members: dict[Path, list[Path]] = defaultdict(list)
    for path in found.texts:
        home = _home(path, found.root)
        members[path if home == found.root and not _is_newswire(path) else home].append(path)
    references = _references(found, list(members))
    for owner, paths in members.items():
        documents, size = [], 0
        for path in paths:
            documents += text_files.documents(text := _content(path, options))
            size += len(text)
            what, remedy = f"{owner}: the cluster", "To read its files one by one, name them."
            limits.check(size, limits.SPEECH_CHARACTERS, what, "characters", remedy)
        alone = owner in paths and len(documents) == 1
        source = {"text": documents[0]} if alone else {"documents": documents}
        summaries = [_content(path, options).strip() for path in references[owner]]
        sizes = {n["limit"] for p in references[owner] if (n := _DUC_REFERENCE.fullmatch(p.name))}
        if len(sizes) > 1:
            raise CuratorError(f"{owner}: references of several sizes. Keep those of one size.")
        fields = {"id": _id(owner, found.root), "limit": min(sizes, default="")}
        yield Record(fields | source | ({"summary": summaries} if summaries else {}), str(owner))


def _id(owner: Path, root: Path) -> str:
    if owner.is_file():
        return owner.stem
    parts = [
        part for part in owner.relative_to(root).parts if part.lower() not in _DOCUMENT_FOLDERS
    ]
    return "/".join(parts) or owner.resolve().name


def _references(found: Contents, owners: list[Path]) -> dict[Path, list[Path]]:
    names = {_id(owner, found.root).lower(): owner for owner in owners}
    # DUC's cluster d30001t has the references D30001.M.100.T.A and so on.
    names = {re.sub(r"(?<=\d)[a-z]$", "", name): owner for name, owner in names.items()} | names
    clusters = set(owners)
    references: dict[Path, list[Path]] = defaultdict(list)
    for path in found.references:
        if (duc := _DUC_REFERENCE.fullmatch(path.name)) and duc["kind"] in "Pp":
            continue  # It summarises one document of a cluster.
        named = duc or _REFERENCE_FILE.fullmatch(path.stem)
        guesses = [named and named["owner"], path.stem, path.name.split(".")[0], path.parent.name]
        owner = next((names[g.lower()] for g in guesses if g and g.lower() in names), None)
        if (home := _home(path, found.root)) in clusters:
            owner = home
        if owner is None:
            raise CuratorError(
                f"{path}: a reference that belongs to no text. Call it NAME.summary.txt for "
                "NAME.txt, or move it into its cluster's folder."
            )
        references[owner].append(path)
    return references


def _content(path: Path, options: ReadOptions) -> str:
    with opened(path, options) as file:
        return text_files.content(file)
