from statcmp.pipeline.job import job
from statcmp.pipeline.statistics import rank_batch

with job(snakemake.log[0]):
    rank_batch(**snakemake.input, **snakemake.output, indicator=snakemake.params.indicator)
