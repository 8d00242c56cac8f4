from statcmp.pipeline.job import job
from statcmp.pipeline.render import render_overview

with job(snakemake.log[0]):
    render_overview(**snakemake.input, **snakemake.output, settings=snakemake.params.settings)
