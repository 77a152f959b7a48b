"""Packets from a county's own sales file. See docs/real-data.md."""

INVALID_SALE = "invalid_sale"
