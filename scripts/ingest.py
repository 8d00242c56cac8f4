from statcmp.pipeline.ingest import ingest_logs
from statcmp.pipeline.job import job
from statcmp.settings.stages import ReadSettings

with job(snakemake.log[0]):
    ingest_logs(
        snakemake.params.inputs,
        snakemake.output.traces,
        output=snakemake.params.output,
        settings=ReadSettings.of(snakemake.params.settings),
        batch_size=snakemake.params.batch_size,
        threads=snakemake.threads,
    )
