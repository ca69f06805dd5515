"""XML in the shape that the same data has as JSON."""

import re
from typing import Any

from lxml import etree

from curator.formats.common.input_file import Input
from curator.formats.interface import Fields, Record
from curator.records import CuratorError

_COUNTS = ("numberOfRecords", "numberOfReturn", "nextRecordPosition")


def record(file: Input) -> Record:
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, remove_comments=True)
    try:
        root = etree.fromstring(file.text().lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise CuratorError(
            f"{file.place(error.lineno)}: broken XML ({error.msg}). Download it again."
        ) from None
    return Record(_diet_reply(root) or {"xml": _value(root)}, file.name)


def _diet_reply(root: Any) -> Fields | None:
    if (message := root.findtext(".//{*}diagnostic/{*}message")) is not None:
        return {"message": message, "details": [each.text for each in root.iter("{*}details")]}
    counts = {name: (root.findtext(f"{{*}}{name}") or "").strip() for name in _COUNTS}
    reply: Fields = {name: int(n) for name, n in counts.items() if re.fullmatch(r"\d{1,9}", n)}
    if meetings := list(root.iter("{*}meetingRecord")):
        reply["meetingRecord"] = [_flat(m) | {"speechRecord": _speeches(m)} for m in meetings]
    elif speeches := _speeches(root):
        reply["speechRecord"] = speeches
    return reply or None


def _speeches(parent: Any) -> list[Fields]:
    return [_flat(speech) for speech in parent.iter("{*}speechRecord")]


def _flat(element: Any) -> Fields:
    # XML turns the API's CRLF into LF. With it back, both replies give the same passages.
    return {
        etree.QName(child).localname: re.sub(r"\r?\n", "\r\n", child.text or "")
        for child in element.iterchildren("{*}*")
    }


def _value(element: Any) -> Any:
    children: dict[str, list[Any]] = {}
    for child in element.iterchildren("{*}*"):
        children.setdefault(etree.QName(child).localname, []).append(_value(child))
    own = dict(element.attrib)
    if not children or (element.text or "").strip():
        text = "".join(element.itertext())
        return own | {"text": text} if own else text
    return own | {name: found if len(found) > 1 else found[0] for name, found in children.items()}
