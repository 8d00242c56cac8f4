from statcmp.pipeline.job import job
from statcmp.pipeline.render import render_batch
from statcmp.settings.stages import FigureSettings

with job(snakemake.log[0]):
    settings = FigureSettings.of(snakemake.params.settings)
    render_batch(**snakemake.input, **snakemake.output, settings=settings)
