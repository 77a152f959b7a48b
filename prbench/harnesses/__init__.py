"""The benchmarks inside other people's tools: Inspect and Harbor, and the way back from them to receipts."""
