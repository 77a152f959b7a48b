"""The county study: a whole county's raw tables, and one plain question."""
