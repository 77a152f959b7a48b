"""From one task's answer to its marks. All of it is pure, and it may import `world/` and `answers/`.

`claims` reads the answer's rows, and `audit` says what each really is, with `slips`, `recompute` and `methods`. A
task's grader then asks for rows and `findings` on a `sheet`. `score` adds the sheet up, and cuts the total for
`misstatements`, and for the `hard_fails` that the audit or `whole_answer` found.

The other files each judge one kind of statement: `derivable` amounts, `labels`, cited `documents`, a `formula`,
`unasked` findings, and a chart's `geometry`.
"""
