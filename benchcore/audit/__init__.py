"""The verifier. It checks all that `running/` and `workspace/` wrote, and changes nothing.

It may import anything in benchcore but `cli/` and `commands/`.
"""
