from statcmp.pipeline.job import job
from statcmp.pipeline.statistics import sample_batch

with job(snakemake.log[0]):
    sample_batch(**snakemake.input, **snakemake.output)
