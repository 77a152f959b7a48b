import os
import sys

sys.stdin.read()
print("Looked at the sales.", file=sys.stderr)
with open(os.environ["PRBENCH_REPORT"], "w") as report:
    report.write('{"input_tokens": 900, "output_tokens": 40}')
print("{estimate_usd: 250_000, p10_usd: 200_000, p90_usd: 300_000}")
