"""Writes the packs in this folder, and licenses/icons.txt. Run it where mkdocs-material is installed.

A pack is deflated text with a line for each name: the name, a tab, and its SVG or its characters. The icons are
those that Material for MkDocs 9.8 ships, so that a name means the same in both.
"""

import re
import zlib
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from pymdownx import emoji1_db, gemoji_db, twemoji_db

HERE = Path(__file__).parent
SETS = {
    "fontawesome": "Font Awesome Free, by Fonticons, Inc.",
    "material": "Material Design Icons, by Pictogrammers (Apache-2.0, whose text is in LICENSE-APACHE)",
    "octicons": "Octicons, by GitHub",
    "simple": "Simple Icons. The brands' marks belong to their owners",
}


def write(name: str, entries: dict[str, str]) -> None:
    text = "".join(f"{key}\t{value}\n" for key, value in sorted(entries.items()))
    (HERE / f"{name}.deflate").write_bytes(zlib.compress(text.encode(), 9, wbits=-15))


def icons(folder: Path) -> dict[str, str]:
    def svg(file: Path) -> str:
        tag, inside = file.read_text("utf-8").strip().replace("\n", " ").split(">", 1)
        return "<svg " + re.findall('viewBox="[^"]*"', tag)[0] + ">" + inside

    return {"-".join(file.relative_to(folder).with_suffix("").parts): svg(file) for file in folder.rglob("*.svg")}


def emoji() -> dict[str, str]:
    found = {}
    for index in (emoji1_db, gemoji_db, twemoji_db):
        for name, target in ({name: name for name in index.emoji} | index.aliases).items():
            entry = index.emoji[target]
            if points := entry.get("unicode_alt", entry.get("unicode")):
                text = "".join(chr(int(point, 16)) for point in points.split("-"))
                # Without the selector, a sign such as the heart is drawn as a letter.
                found[name.strip(":")] = text + "\ufe0f" * (len(text) == 1 and text < "\U0001f000")
    return found


licences = ["proofpress embeds these icons, and a site holds those that its pages use.\n"]
for name, title in SETS.items():
    folder = Path(str(files("material"))) / "templates/.icons" / name
    write(name, icons(folder))
    licences.append(f"{title}\n\n{next(folder.glob('LICENSE*')).read_text('utf-8')}")
write("emoji", emoji())
licence = next(file for file in distribution("pymdown-extensions").files or [] if "LICENSE" in file.name)
licences.append(f"The names of emoji, from PyMdown Extensions\n\n{licence.read_text('utf-8')}")
(HERE.parent / "licenses/icons.txt").write_text("\n====\n".join(licences), "utf-8")
