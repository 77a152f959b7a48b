"""Reference agents. They read what any agent may read, and import nothing of the world or its register."""
