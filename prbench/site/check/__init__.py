"""Check `site/` against the ledger, as of the checkpoint that the site carries.

`origin` says which release built a site. If that is this one, `site` builds it again and compares the bytes. No older
builder is kept, so of another release's site only the `downloads` are compared, and its pages are reported as not
checked. `corrections` says which of its corrections can still be worked out, and `download_bundle` checks the records
in the bundle that a site offers.
"""
