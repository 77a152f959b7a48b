"""Programs that answer from the prompt alone. None imports the generator or its pricing."""
