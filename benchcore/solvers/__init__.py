"""Whatever answers an item: a baseline, a model behind an API (`models/`), a program, or a file of answers.

It may import `workspace/` and what that does.
"""
