"""Programs that answer from the prompt alone. `roster` lists them by tier.

`reading` and `extracts` turn a prompt back into records, and `appraisal` values a house from them. `floors`, `rules`
and `expert` are the baselines, from the weakest up. None imports a generator or its pricing.
"""
