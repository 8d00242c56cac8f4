"""Gather the settings from a config file, `--set` and the other arguments."""

from argparse import Namespace
from pathlib import Path

from statcmp.errors import StatcmpError
from statcmp.settings.schema import Config, complete, load_config, parse_yaml

_USUAL_CONFIG = Path("config.yaml")


def settings_from(arguments: Namespace) -> Config:
    config = arguments.config
    if not config and not arguments.logs and _USUAL_CONFIG.exists():
        config = _USUAL_CONFIG
    given = load_config(config) if config else {}
    for assignment in arguments.set:
        key, equals, text = assignment.partition("=")
        if not equals:
            raise StatcmpError(
                f'--set takes KEY=VALUE, as in --set alpha=0.01, not "{assignment}".'
            )
        key, dot, inner = key.strip().partition(".")
        value = _value(key, text)
        if dot:
            value = (given[key] if isinstance(given.get(key), dict) else {}) | {inner: value}
        given[key] = value
    settings = complete(given)
    if arguments.logs:
        settings["inputs"] = arguments.logs
    elif config:
        settings["inputs"] = [_located(path, config.parent) for path in settings["inputs"]]
    if not settings["inputs"]:
        raise StatcmpError(f"No logs. Name them, as in:  statcmp {arguments.command} exdata")
    return settings


def _value(key: str, text: str) -> object:
    is_name = key in ("layout", "metric", "control", "output")  # YAML would misread 01 and {run}
    if is_name and text != "null" and not text.startswith(("'", '"')):
        return text
    return parse_yaml(text, f"--set {key}")


def _located(path: str, beside: Path) -> str:
    """Look for an input from the current folder, as Snakemake does, and then beside the config."""
    return str(beside / path) if not Path(path).exists() and (beside / path).exists() else path
