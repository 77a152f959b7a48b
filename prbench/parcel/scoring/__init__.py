"""Scoring a packet."""
