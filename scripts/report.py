from pathlib import Path

from statcmp.pipeline.job import job
from statcmp.pipeline.publish import publish
from statcmp.pipeline.workspace import Workspace

with job(snakemake.log[0]):
    publish(
        snakemake.input,
        Workspace(Path(snakemake.params.output)),
        seal=snakemake.output.seal,
        current=snakemake.params.current,
    )
