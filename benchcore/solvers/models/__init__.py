"""Talking to models: one transport over urllib, then one file per wire format."""
