"""The charts, as inline SVG."""
