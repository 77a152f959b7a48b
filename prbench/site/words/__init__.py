"""The site's wording, and the meanings of its terms."""
