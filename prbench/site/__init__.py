"""The static site. All of it is derived from the ledger and the files that it binds.

`publication` gathers what one edition is made from, and `build` lists and writes its files. `links` says where
each page lives, and `assets` has the style and the script. Each folder says what it holds.
"""
