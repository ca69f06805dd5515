"""The digest as a Word document. All its looks are styles, which an editor changes in one place."""

import io
from collections.abc import Iterable
from typing import Any, BinaryIO

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from curator.formats.common import office
from curator.formats.digest.outline import NOTHING, Heading, PrintedLine, outline
from curator.formats.digest.wording import wording
from curator.formats.interface import WriteOptions
from curator.records import Speech
from curator.text.controls import harmless, harmless_lines

_MINCHO, _GOTHIC = "Yu Mincho", "Yu Gothic"
"""They come with Word, on Windows and on macOS."""
_SIZE = 10.5
_HEADINGS = {"Heading 1": (16, 24, 8), "Heading 2": (13, 18, 4), "Heading 3": (11, 10, 3)}
"""In points: the size, and the space above and below."""
_NOT_IN_XML = dict.fromkeys([0xFFFE, 0xFFFF], "\ufffd")


def write(speeches: Iterable[Speech], stream: BinaryIO, options: WriteOptions) -> None:
    document = docx.Document()
    styles = _styles(document.styles)
    _set_up(document)
    # `add_paragraph` looks through all the paragraphs that there are already.
    end = document.add_paragraph()
    for block in outline(speeches, options):
        if isinstance(block, Heading):
            text = harmless(block.text).translate(_NOT_IN_XML)
            end.insert_paragraph_before(text, styles[f"Heading {block.level}"])
        else:
            style = styles[block.item.side.title() or "Statement"]
            paragraph = end.insert_paragraph_before(style=style)
            for text, name in _runs(block):
                if text:
                    paragraph.add_run(harmless_lines(text).translate(_NOT_IN_XML), styles.get(name))
    document.element.body.remove(document.element.body.p_lst[-1])
    document.save(saved := io.BytesIO())
    office.repack(saved, stream)


def _runs(line: PrintedLine) -> list[tuple[str, str]]:
    """Each stretch of text, with its character style."""
    item, after_name = line.item, wording(line.item.speech).after_name
    return [
        (item.sign and f"{item.sign}\t", "Label"),
        *((name and name + after_name, "Label") for name in (line.topic, item.speaker)),
        (item.summary or NOTHING, ""),
        (item.cross_reference and f" {item.cross_reference}", ""),
        *(run for mark in item.marks for run in [(" ", ""), (mark, "To Check")]),
    ]


def _styles(styles: Any) -> dict[str, Any]:
    # python-docx looks through every style each time that one is used.
    for style in list(styles):
        if style.name not in ("Normal", "Default Paragraph Font", "Footer", *_HEADINGS):
            style.delete()
    for element in styles.element.xpath("w:style/w:link | w:style/w:rPr/w:rFonts"):
        element.getparent().remove(element)
    _set_font(styles["Normal"], _MINCHO, _SIZE)
    styles["Normal"].paragraph_format.space_after = Pt(3)
    # Word breaks lines by the rules of Japanese only in text that is marked so.
    styles.element.xpath("w:docDefaults//w:lang")[0].set(qn("w:eastAsia"), "ja-JP")
    for name, (size, above, below) in _HEADINGS.items():
        _set_font(styles[name], _GOTHIC, size)
        styles[name].font.color.rgb = RGBColor(0, 0, 0)
        spacing = styles[name].paragraph_format
        spacing.space_before, spacing.space_after = Pt(above), Pt(below)
    for name in ("Question", "Answer", "Statement"):
        style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style, style.quick_style = styles["Normal"], True
        style.paragraph_format.left_indent = Pt(2 * _SIZE)
        style.paragraph_format.keep_together = True
        if name != "Statement":
            style.paragraph_format.first_line_indent = Pt(-2 * _SIZE)
            style.paragraph_format.tab_stops.add_tab_stop(Pt(2 * _SIZE))
    styles["Question"].paragraph_format.space_before = Pt(6)
    styles["Question"].paragraph_format.keep_with_next = True
    label = styles.add_style("Label", WD_STYLE_TYPE.CHARACTER)
    _set_font(label, _GOTHIC, _SIZE)
    label.font.bold = True
    mark = styles.add_style("To Check", WD_STYLE_TYPE.CHARACTER)
    _set_font(mark, _GOTHIC, 8)
    mark.font.color.rgb = RGBColor(0xB0, 0x1E, 0x1E)
    return {style.name: style for style in styles}


def _set_font(style: Any, name: str, size: float) -> None:
    style.font.name, style.font.size = name, Pt(size)
    style.element.rPr.rFonts.set(qn("w:eastAsia"), name)


def _set_up(document: Any) -> None:
    """A4 with page numbers, and nothing in the file's properties that differs from day to day."""
    about, page = document.core_properties, document.sections[0]
    about.author, about.comments = "Curator", ""
    about.created = about.modified = office.EPOCH
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(25)
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    number = footer.add_run().element
    number.addprevious(field := OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    field.append(number)
