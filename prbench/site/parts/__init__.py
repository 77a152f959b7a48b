"""What several pages share: the frame, the tables, and the evidence for a score."""
