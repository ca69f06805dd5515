"""Invented minutes, and the Word and PDF files that a clerk would save them as."""

import docx
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

BODY = "町内では古い施設が増えており、住民から不安の声が寄せられています。" * 4
QUESTION = f"まず、防災について伺います。\n　{BODY}{BODY}\n　次に、教育について伺います。\n　{BODY}"
ANSWER = f"防災についてのお尋ねがありました。\n　{BODY}\n　令和６年度に12か所を改修します。"
FRONT = "令和６年第１回みどり町議会定例会会議録\n令和６年３月５日（火曜日）\n"
FRONT += "○出席議員（２名）\n　１番　山　田　太　郎　君"


def minutes(
    chair="○議長（佐藤一郎君）　", member="○１番（山田太郎君）　", mayor="○町長（鈴木花子君）　"
):
    return "\n".join(
        [
            FRONT,
            f"{chair}これより本日の会議を開きます。",
            "　　〔１番　山田太郎君登壇〕",
            f"{member}{QUESTION}",
            "　　（「そうだ」と呼ぶ者あり）",
            f"{chair}答弁を求めます。",
            f"{mayor}{ANSWER}",
            "　　午前11時05分　休憩",
            "△日程第２　散会",
            f"{chair}本日はこれで散会します。",
        ]
    )


def save_docx(path, text="", table=()):
    document = docx.Document()
    for line in text.splitlines():
        document.add_paragraph(line)
    if table:
        for row, cells in zip(
            document.add_table(len(table), len(table[0])).rows, table, strict=True
        ):
            for cell, value in zip(row.cells, cells, strict=True):
                cell.text = value
    document.save(path)
    return path


def save_pdf(path, text, width=30, rows=9, columns=1, vertical=False):
    """Wrapped, with a running head and page numbers."""
    pdfmetrics.registerFont(UnicodeCIDFont("HeiseiMin-W3"))
    lines = [p[at : at + width] for p in text.splitlines() for at in range(0, len(p), width)]
    canvas, size = Canvas(str(path)), rows * columns
    for page, first in enumerate(range(0, len(lines), size), 1):
        canvas.setFont("HeiseiMin-W3", 10)
        canvas.drawString(200, 820, "みどり町議会　第１号")
        for n, line in enumerate(lines[first : first + size]):
            column, row = divmod(n, rows)
            if not vertical:
                canvas.drawString(40 + column * 280, 780 - 16 * row, line)
            for at, letter in enumerate(line if vertical else ""):
                canvas.drawString(550 - 16 * row, 780 - 380 * column - 10 * at, letter)
        canvas.drawString(280, 20, f"- {page} -")
        canvas.showPage()
    canvas.save()
    return path
