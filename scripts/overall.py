from statcmp.pipeline.job import job
from statcmp.pipeline.statistics import compare_across
from statcmp.settings.stages import OverallSettings

with job(snakemake.log[0]):
    settings = OverallSettings.of(snakemake.params.settings)
    compare_across(**snakemake.input, **snakemake.output, settings=settings)
