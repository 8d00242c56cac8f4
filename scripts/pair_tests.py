from statcmp.pipeline.job import job
from statcmp.pipeline.statistics import judge_batch
from statcmp.settings.stages import PairSettings

with job(snakemake.log[0]):
    settings = PairSettings.of(snakemake.params.settings)
    judge_batch(**snakemake.input, **snakemake.output, settings=settings)
