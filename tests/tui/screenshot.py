"""Makes docs/screenshot.svg from the demo: `python -m tests.tui.screenshot`.

Textual's own SVG counts a Japanese character as one cell, so this places every character itself.
"""

import asyncio
import sys
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.cells import cell_len

from curator.demo import SPEECHES
from curator.tui.app import CuratorApp
from curator.workspace import Filter, Workspace, screen
from curator.workspace.workers import Jobs

CELL, ROW, MARGIN = 8, 20, 10
FONTS = "Menlo,Consolas,'DejaVu Sans Mono','Hiragino Sans','Noto Sans CJK JP',Meiryo,monospace"
STROKES = {"─": (0, 9.5, 8, 1), "━": (0, 8.5, 8, 3), "│": (3.5, 0, 1, 20), "┃": (2.5, 0, 3, 20)}
STROKES["▌"] = (0, 0, 4, 20)


def box(x, y, width, height, colour):
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill="{colour}"/>'


def svg(app):
    with app._context():
        strips = app.screen._compositor.render_strips()
    paper, boxes, letters = app.current_theme.background, [], []
    for row, strip in enumerate(strips):
        x, y = 0, row * ROW
        for text, style, _ in strip.simplify():
            colours = (c.get_truecolor().hex if c else paper for c in (style.color, style.bgcolor))
            colour, behind = list(colours)[:: -1 if style.reverse else 1]
            width = cell_len(text) * CELL
            boxes += [box(x, y, width, ROW, behind)] * (behind != paper.lower())
            boxes += [box(x, y + ROW - 2, width, 1, colour)] * bool(style.underline)
            spans = []
            for character in text:
                if stroke := STROKES.get(character):
                    boxes.append(box(x + stroke[0], y + stroke[1], *stroke[2:], colour))
                elif not character.isspace():
                    wide = ' class="w"' * (cell_len(character) > 1)
                    spans.append(f'<tspan x="{x}"{wide}>{escape(character)}</tspan>')
                x += cell_len(character) * CELL
            weight = ' font-weight="bold"' * bool(style.bold)
            if spans:
                letters.append(
                    f'<text y="{y + 15}" fill="{colour}"{weight}>{"".join(spans)}</text>'
                )
    width, height = app.size.width * CELL + 2 * MARGIN, len(strips) * ROW + 2 * MARGIN
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" xml:lang="ja" '
            f'viewBox="0 0 {width} {height}">',
            f"<style>text{{font-size:13.3px;font-family:{FONTS}}}.w{{font-size:15.5px}}</style>",
            f'<rect width="{width}" height="{height}" rx="8" fill="{paper}"/>',
            f'<g transform="translate({MARGIN} {MARGIN})"><g shape-rendering="crispEdges">',
            *boxes,
            "</g>",
            *letters,
            "</g></svg>\n",
        ]
    )


async def photograph(workspace, jobs):
    app = CuratorApp(workspace, jobs, lang="en")
    async with app.run_test(size=(116, 25)) as pilot:
        while app.review.speech.id != "demo-28":
            await pilot.press("enter")
        while not (
            app.review.previews and app.review.progress == screen.progress_in(workspace, Filter())
        ):
            await pilot.pause(0.1)
        return svg(app)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Workspace(Path(folder, "demo.sqlite"), "demo") as demo:
        demo.import_files([SPEECHES])
        demo.retrain()
        workers = Jobs(demo)
        picture = asyncio.run(photograph(demo, workers))
        workers.close()
    Path(*sys.argv[1:] or ["docs", "screenshot.svg"]).write_text(picture, encoding="utf-8")
