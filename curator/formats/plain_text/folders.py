"""A folder of texts. Each text in it is a speech, and each folder in it a cluster.

A folder whose texts have references of their own, or that is called after a split, holds speeches.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from curator.formats import limits
from curator.formats.common import markup, split_names
from curator.formats.common.input_file import opened
from curator.formats.interface import Fields, ReadOptions, Record
from curator.formats.minutes import recognising, utterances
from curator.formats.plain_text import files
from curator.formats.writing import MANIFEST_SUFFIX
from curator.records import CuratorError

_TEXT_SUFFIXES = (".txt", ".text", ".md", ".story", ".vtt", ".srt", "")
_NOT_DATA = re.compile(r"[.]|~\$|__MACOSX|(?:readme|licen[cs]e)(?:\.|$)", re.IGNORECASE)
_ABOUT_A_DATA_SET = ("config.json", "dataset_info.json", "dataset_infos.json", "dataset_dict.json")
_DOCUMENT_FOLDERS = ("docs", "documents", "texts", "text", "articles", "sources", "本文", "原文")
_REFERENCE_WORDS = ("summary", "summaries", "reference", "references", "要約", "要約文", "要旨")
_REFERENCE_FOLDERS = (*_REFERENCE_WORDS, "models", "refs", "abstracts", "highlights", "概要")
_KIND_FOLDERS = (*_DOCUMENT_FOLDERS, *_REFERENCE_FOLDERS)
_REFERENCE_WORD = f"(?P<word>{'|'.join(_REFERENCE_WORDS)})"
_REFERENCE_FILES = (
    re.compile(rf"(?i)(?:(?P<owner>.+?)(?:[._ -]|(?=要)))?{_REFERENCE_WORD}[._-]?\d*"),
    re.compile(rf"(?i){_REFERENCE_WORD}[._-](?P<owner>.+)"),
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


def contents(root: Path, holds_records: Callable[[Path], bool]) -> Contents:
    found = Contents(root)
    for path in sorted(root.rglob("*"), key=_naturally):
        parts, suffix = path.relative_to(root).parts, path.suffix.lower()
        hidden = any(map(_NOT_DATA.match, parts)) or path.name.endswith(MANIFEST_SUFFIX)
        if hidden or not path.is_file():
            continue
        if path.name in _ABOUT_A_DATA_SET:
            found.others.append(path)
        elif holds_records(path):
            found.data.append(path)
        elif _DUC_REFERENCE.fullmatch(path.name):
            found.references.append(path)
        elif suffix not in _TEXT_SUFFIXES and not _is_newswire(path):
            found.others.append(path)
        elif _in_reference_folder(parts) or _REFERENCE_FILES[0].fullmatch(path.stem):
            found.references.append(path)
        elif _holds(path, b"\n@highlight", limits.SPEECH_CHARACTERS):
            found.data.append(path)
        else:
            found.texts.append(path)
    # summary_a.txt is a reference only beside a.txt: summary_of_costs.txt may well be a speech.
    beside = {(path.parent, path.stem.lower()) for path in found.texts}
    prefixed = dict.fromkeys(p for p in found.texts if (p.parent, _owner_named(p)) in beside)
    found.references += prefixed
    found.texts = [path for path in found.texts if path not in prefixed]
    return found


def _naturally(path: Path) -> list[list[str]]:
    """Puts 2.txt before 10.txt."""
    return [[re.sub(r"\d+", lambda n: n[0].zfill(20), part), part] for part in path.parts]


def _in_reference_folder(parts: tuple[str, ...]) -> bool:
    return any(part.lower() in _REFERENCE_FOLDERS for part in parts[:-1])


def _holds(path: Path, mark: bytes, within: int) -> bool:
    with opened(path, ReadOptions()) as file:
        return mark in file.head(within)


def _is_newswire(path: Path) -> bool:
    return _holds(path, b"<TEXT>", 1 << 14)


def _named_as_reference(path: Path) -> re.Match[str] | None:
    return next(filter(None, (name.fullmatch(path.stem) for name in _REFERENCE_FILES)), None)


def _owner_named(path: Path) -> str:
    """The `a` of a.summary.txt."""
    named = _DUC_REFERENCE.fullmatch(path.name) or _named_as_reference(path)
    return (named["owner"] or "").lower() if named else ""


def _home(path: Path, root: Path) -> Path:
    """The folder that a file belongs to, looking through `docs`, `models` and the like."""
    by_kind = path.parent.name.lower() in _KIND_FOLDERS
    return path.parent.parent if by_kind and path.parent != root else path.parent


def _folders(path: Path, root: Path) -> tuple[str, ...]:
    """The folders from the root to a file, without `docs`, `models` and the like."""
    return tuple(p for p in path.relative_to(root).parts[:-1] if p.lower() not in _KIND_FOLDERS)


def _pairs(found: Contents) -> dict[Path, Path]:
    """From each reference that is named after one text, and not after a cluster, to that text."""
    texts: dict[tuple[tuple[str, ...], str], list[Path]] = defaultdict(list)
    for path in found.texts:
        folders = _folders(path, found.root)
        # summaries/sport/1.txt belongs to sport/1.txt, or else to news/sport/1.txt.
        for key in {folders, folders[1:]}:
            texts[key, path.stem.lower()].append(path)
    clusters = {_home(path, found.root).name.lower() for path in found.texts}
    pairs = {}
    for path in found.references:
        folders = _folders(path, found.root)
        for name in (_owner_named(path), path.stem.lower(), path.name.split(".")[0].lower()):
            near = texts.get((folders, name), [])
            near = [text for text in near if _folders(text, found.root) == folders] or near
            if len(near) == 1 and (
                name not in clusters or _home(near[0], found.root) == found.root
            ):
                pairs[path] = near[0]
                break
    return pairs


def records(found: Contents, options: ReadOptions, note: Callable[[str], None]) -> Iterator[Record]:
    """Each record's place is the path of its file or folder."""
    pairs = _pairs(found)
    of_speeches = {found.root, *(_home(text, found.root) for text in pairs.values())}
    members: dict[Path, list[Path]] = defaultdict(list)
    paired = set(pairs.values())
    for path in found.texts:
        home = _home(path, found.root)
        apart = home in of_speeches or split_names.called(home.name)
        members[path if path in paired or (apart and not _is_newswire(path)) else home].append(path)
    references = _references(found, list(members), pairs)
    for owner, paths in members.items():
        documents, size = [], 0
        for path in paths:
            # What has a reference stays whole, since the reference summarises all of it.
            if not references[owner] and (cut := _passages(path, owner, found, options, note)):
                yield from cut
                continue
            documents += files.documents(text := _content(path, options, note))
            size += len(text)
            what, remedy = f"{owner}: the cluster", "To read its files one by one, name them."
            limits.check(size, limits.SPEECH_CHARACTERS, what, "characters", remedy)
        if not documents:
            continue
        alone = owner in paths and len(documents) == 1
        source: Fields = {"text": documents[0]} if alone else {"documents": documents}
        if alone and references[owner]:
            source |= recognising.as_one_meeting(owner, options, note)
        summaries = [
            summary
            for path in references[owner]
            for summary in _summaries(path, _content(path, options, note))
        ]
        sizes = {n["limit"] for p in references[owner] if (n := _DUC_REFERENCE.fullmatch(p.name))}
        if len(sizes) > 1:
            raise CuratorError(f"{owner}: references of several sizes. Keep those of one size.")
        fields = {"id": _id(owner, found.root), "limit": min(sizes, default="")}
        yield Record(fields | source | ({"summary": summaries} if summaries else {}), str(owner))


def _passages(
    path: Path, owner: Path, found: Contents, options: ReadOptions, note: Callable[[str], None]
) -> list[Record]:
    """The passages of a text that is minutes or a transcript; none for any other."""
    with opened(path, options) as file:
        spoken = recognising.in_text(file, _id(owner, found.root))
        cut = [each._replace(place=str(path)) for each in utterances.records(spoken, file)]
    for line in file.understood if cut else ():
        note(line)
    return cut


def _summaries(path: Path, text: str) -> list[str]:
    """A file called `summaries` holds one a paragraph or, if no line is wrapped, one a line."""
    text, named = text.strip(), _named_as_reference(path)
    if not named or not named["word"].lower().endswith("s"):
        return [text]
    paragraphs, lines = re.split(r"\n\s*\n", text), text.split("\n")
    by_line = len(paragraphs) == 1 and all(line.rstrip().endswith((*".!?。",)) for line in lines)
    return [summary.strip() for summary in (lines if by_line else paragraphs)]


def _id(owner: Path, root: Path) -> str:
    if owner.is_file():
        return "/".join([*_folders(owner, root), owner.stem])
    parts = [
        part for part in owner.relative_to(root).parts if part.lower() not in _DOCUMENT_FOLDERS
    ]
    return "/".join(parts) or owner.resolve().name


def _references(
    found: Contents, owners: list[Path], pairs: dict[Path, Path]
) -> dict[Path, list[Path]]:
    """The reference files of each owner: a speech's text file, or a cluster's folder."""
    names = {_id(owner, found.root).lower(): owner for owner in owners}
    # DUC's cluster d30001t has the references D30001.M.100.T.A and so on.
    names = {re.sub(r"(?<=\d)[a-z]$", "", name): owner for name, owner in names.items()} | names
    clusters = set(owners)
    references: dict[Path, list[Path]] = defaultdict(list)
    for path in found.references:
        if (duc := _DUC_REFERENCE.fullmatch(path.name)) and duc["kind"] in "Pp":
            continue  # It summarises one document of a cluster.
        guesses = [_owner_named(path), path.stem, path.name.split(".")[0], path.parent.name]
        owner = next((names[g.lower()] for g in guesses if g.lower() in names), None)
        if (home := _home(path, found.root)) in clusters:
            owner = home
        elif len(owners) == 1 and _named_as_reference(path) and not _owner_named(path):
            owner = owners[0]
        owner = pairs.get(path, owner)
        if owner is None:
            raise CuratorError(
                f"{path}: a reference that belongs to no text. Call it NAME.summary.txt for "
                "NAME.txt, or move it into its cluster's folder."
            )
        references[owner].append(path)
    return references


def _content(path: Path, options: ReadOptions, note: Callable[[str], None]) -> str:
    with opened(path, options) as file:
        markup.refuse(file)
        for line in file.understood:
            note(line)
        return files.content(file)
