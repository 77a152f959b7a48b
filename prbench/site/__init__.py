"""The static site. All of it is derived from the ledger and the files that it binds.

`publication` gathers what one edition is made from, and `build` lists and writes its files. Each kind of page has a
module, and the pages share `frame`, `links`, `tables`, `charts` and `wording`. `data` makes the downloads.
It may import benchcore (but not benchcore.cli), and prbench's kit, benchmarks and standings.
"""
