"""Talking to models over HTTP.

`model.py` buys a turn from a model, in the terms of `turn.py`. `conversation.py` holds an item's exchange with tools,
keeps what was said in `dialogue.py`, and stores it in `journal.py`. A model speaks through a `Wire`
(`wire.py`), of which there is one for each format: `anthropic.py`, `chat.py`, `gemini.py` and `responses.py`. A wire
sends through `transport.py`, and reads streams with `events.py`. Whose fault it is when no answer comes, `endings.py`
decides for a reply and `failures.py` for an error. `providers.py` has the addresses and keys. `wire.py` says how to add
a format.
"""
