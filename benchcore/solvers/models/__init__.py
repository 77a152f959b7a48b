"""Talking to models over HTTP.

`conversation.py` holds one item's exchange with a model, in the terms of `turn.py`. It speaks through a `Wire`
(`wire.py`), of which there is one for each format: `anthropic.py`, `chat.py`, `gemini.py` and `responses.py`. A wire
sends through `transport.py`, and reads streams with `events.py`. Whose fault it is when no answer comes, `endings.py`
decides for a reply and `failures.py` for an error. `providers.py` has the addresses and keys. `wire.py` says how to add
a format.
"""
