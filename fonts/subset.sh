#!/bin/sh
# Makes the theme's maths font. Run it from the repository's root, with the path of STIXTwoMath-Regular.otf.
# That file comes from Debian's texlive-fonts-extra 2022.20230122-4, and pyftsubset from Python's fonttools and brotli.
set -eu

pyftsubset "$1" --output-file=static/assets/math/stix-two-math.woff2 --flavor=woff2 \
  --layout-features=ssty,dtls,flac,ccmp,ss04 --no-hinting --desubroutinize --name-IDs='*' \
  --unicodes=20-7E,A0-BF,D7,F7,131,237,2C6-2DD,300-30C,332,338,391-3F5,2016,2020-2026,2032-2037,203E,2044,2057,\
2061-2064,20D6,20D7,20DB,20DC,2102-2138,2190-21AA,21BC-21C4,21CC-21D5,2200-22FF,2308-230B,2322,2323,23B4,23B5,\
23DC-23DF,25A0,25A1,25B3,25BD,25CB,2660-2663,2713,27C2,27E6-27E9,27F5-27FC,2A00-2A06,2A2F,2A7D,2A7E,\
1D400-1D467,1D49C-1D4B5,1D504-1D56B,1D6E2-1D71B,1D7CE-1D7E1

# In version 2.12, the head of →, ↔ and ↦ has its connector on the wrong side, so Chromium does not stretch them.
python3 - <<'PYTHON'
from fontTools.ttLib import TTFont

path = "static/assets/math/stix-two-math.woff2"
font = TTFont(path, recalcTimestamp=False)
for shape in font["MATH"].table.MathVariants.HorizGlyphConstruction:
    for part in shape.GlyphAssembly.PartRecords if shape.GlyphAssembly else []:
        if part.glyph == "uni2192.var":
            part.StartConnectorLength, part.EndConnectorLength = 200, 0
font.save(path)
PYTHON
