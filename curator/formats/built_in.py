"""Curator's own export formats. To add one, describe it here and name it in `NAMES`."""

from collections.abc import Callable
from pkgutil import resolve_name

from curator.formats.interface import Format

NAMES = (
    *("jsonl", "csv", "xlsx", "parquet", "hf", "ntcir"),
    *("label-studio", "doccano", "pairs", "predictions", "chat", "preference"),
    *("digest", "digest-docx", "digest-xlsx", "digest-csv"),
)
_LABELLING_CONFIG = b"""\
<View>
  <Header value="Reference"/>
  <Text name="reference" value="$reference"/>
  <Relations><Relation value="repeats"/></Relations>
  <Labels name="label" toName="text">
    <Label value="positive" background="#009e73" hotkey="p"/>
    <Label value="redundant" background="#e69f00" hotkey="d"/>
    <Label value="negative" background="#bbbbbb" hotkey="n"/>
  </Labels>
  <Text name="text" value="$text"/>
</View>
"""


def _writer(module: str, function: str = "write") -> Callable[..., None]:
    """A writer that is imported only when it is called, since some need heavy libraries."""
    target = f"curator.formats.{module}:{function}"
    return lambda speeches, stream, options: resolve_name(target)(speeches, stream, options)


JSONL = Format("Everything, a line a speech", ".jsonl", _writer("json.jsonl"))
CSV = Format("A row a sentence", ".csv", _writer("tables.delimited"))
XLSX = Format("A row a sentence, for review in Excel", ".xlsx", _writer("tables.xlsx"), binary=True)
PARQUET = Format("Everything, a row a speech", ".parquet", _writer("tables.parquet"), binary=True)
HF = Format("A Hugging Face folder with a dataset card", "", _writer("tables.hf"))
NTCIR = Format("The NTCIR-14 task's JSON", ".json", _writer("json.ntcir"))
LABEL_STUDIO = Format(
    "Tasks and a labelling config",
    ".label-studio.json",
    _writer("annotation_tools.label_studio"),
    companions={".config.xml": _LABELLING_CONFIG},
)
DOCCANO = Format(
    "Examples for sequence labelling", ".doccano.jsonl", _writer("annotation_tools.doccano")
)
PAIRS = Format(
    "Sentences and reductions",
    ".pairs.jsonl",
    _writer("json.pairs"),
    needs_reductions=True,
    needs_summary=True,
)
PREDICTIONS = Format(
    "A system's scores, picks and summaries",
    ".predictions.jsonl",
    _writer("json.predictions"),
    needs_prediction=True,
)
CHAT = Format(
    "Prompts and summaries, for fine-tuning",
    ".chat.jsonl",
    _writer("json.fine_tuning", "write_chats"),
    teaches=lambda speech: speech.references or speech.approved_summary,
)
PREFERENCE = Format(
    "Drafts beside what reviewers made of them",
    ".preference.jsonl",
    _writer("json.fine_tuning", "write_preferences"),
    teaches=lambda speech: speech.references and speech.draft_summary,
)


def _digest(description: str, suffix: str, write: Callable[..., None], binary: bool) -> Format:
    return Format(description, suffix, write, binary=binary, needs_summary=True, dataset=False)


DIGEST = _digest("Finished summaries, as Markdown", ".md", _writer("digest.markdown"), False)
DIGEST_DOCX = _digest("Finished summaries, for Word", ".docx", _writer("digest.word"), True)
DIGEST_XLSX = _digest(
    "Finished summaries, to edit in Excel",
    ".digest.xlsx",
    _writer("digest.table", "write_xlsx"),
    True,
)
DIGEST_CSV = _digest(
    "Finished summaries", ".digest.csv", _writer("digest.table", "write_csv"), False
)
