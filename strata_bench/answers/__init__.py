"""One task's answer, and how it is read from the JSON that an agent wrote.

`answer` has the types, and `vocabulary` the words that their fields may hold. `reader` says which fields an answer
has. It reads them with the small readers of `values`, which note in `remarks` whatever they can't read.
From free text, `names` takes places and publishers, and `amounts` takes dollars and percentages. `free_text` gathers
all that an answer says beside its typed fields.

Of `strata_bench`, this package may import only `world`.
"""
