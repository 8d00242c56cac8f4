"""Where the workflow's files lie: inside an installed package, or beside it in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parent
ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
SNAKEFILE = ROOT / "Snakefile"
SCHEMA = ROOT / "workflow/schemas/config.schema.yaml"
DEFAULT_PROFILE = ROOT / "profiles/default"
SLURM_PROFILE = ROOT / "workflow/profiles/slurm"
EXAMPLE = ROOT / "config/example"
