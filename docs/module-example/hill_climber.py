"""Ten runs of a hill climber on the sphere function, logged as a trace table."""

import numpy as np
import pandas as pd

job = snakemake  # noqa: F821 - Snakemake injects it
rows = []
for seed in range(10):
    rng = np.random.default_rng(seed)
    best = rng.uniform(-5, 5, 3)
    for evaluations in range(1, 301):
        best = min(best, best + rng.normal(0, job.params.step, 3), key=np.linalg.norm)
        rows.append((job.wildcards.algorithm, "sphere", seed, evaluations, best @ best))
columns = ["algorithm", "problem", "run", "evaluations", "value"]
pd.DataFrame(rows, columns=columns).to_csv(job.output[0], index=False)
