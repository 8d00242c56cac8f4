"""`statcmp init`"""

import shlex
import shutil
from argparse import Namespace

from statcmp.bundle import EXAMPLE
from statcmp.errors import StatcmpError
from statcmp.settings.manual import commented_config


def execute(arguments: Namespace) -> None:
    folder = arguments.folder
    config, example = folder / "config.yaml", folder / "example"
    for path in (config, example):
        if path.exists():
            raise StatcmpError(f"{path} exists already. Choose another folder.")
    shutil.copytree(EXAMPLE, example, copy_function=shutil.copyfile)
    config.write_text(commented_config(), encoding="utf-8")
    print(f"Wrote {config} and the example's logs. To build their report:")
    print(f"  cd {shlex.quote(str(folder))} && statcmp run --config config.yaml")
