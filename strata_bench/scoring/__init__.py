"""From one task's answer to its marks. All of it is pure, and it may import `world/` and `answers/`.

`claims` reads the answer's rows, and `audit` says what each really is, with `slips` and `recompute`. A task's grader
then asks for rows and `findings` on a `sheet`. `score` adds the sheet up, and cuts the total for the `hard_fails` that
the audit or `whole_answer` found. `geometry` measures charts.
"""
