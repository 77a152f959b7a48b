"""Packets from a county's own sales file. See docs/real-data.md.

`table` reads the file, and `column_map` says what its columns mean; `guess` proposes such a map. `sales` turns the
rows into sales, with `conventions`, `cells` and `labels`. `packets` makes items and keys of them, with `neighbours`,
`privacy`, `comps` and `prompt`. They borrow wording and names from the standard tier, and import no scorer and no
baseline.
"""

INVALID_SALE = "invalid_sale"
# In `meta.json`: the line of each packet's subject. In the key, it would make a file with a title another data set.
SOURCE_ROWS = "source_rows"
