"""Check `site/` against the ledger, as of the checkpoint that the site carries.

`site` builds a site of today's release again, and compares the bytes. No old builder is kept, so an older site is read
instead, and `downloads` compares its data with the ledger's recorded totals. `pages` does so for the pages of release
1.0.0, which `first_release` describes: `reader` takes a page apart, `expected` lists the tables that it must have,
and `prose` looks at all other figures. Of any later builder's pages, `rankings` reads the scores.
`origin` says what built a site, and `corrections` which of its corrections can still be worked out.
`download_bundle` checks the records in the bundle that the site offers.
"""

from prbench.site.check.site import check_site

__all__ = ["check_site"]
