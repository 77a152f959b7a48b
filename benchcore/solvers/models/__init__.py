"""Talking to models over HTTP.

`conversation.py` holds one item's exchange with a model. It speaks through a `Wire` (`wire.py`), of which there is one
for each format: `anthropic.py`, `chat.py`, `gemini.py` and `responses.py`. A wire sends through `transport.py`, which
retries as `failures.py` advises, and reads streams with `events.py`. `providers.py` has the addresses and keys.
`wire.py` says how to add a format.
"""
