print('{"estimate": 1.3, "estimate_usd": 250000}')
