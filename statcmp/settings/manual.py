"""The settings, explained from the schema: as a page of the manual, and as a commented config."""

import json
import textwrap
from collections.abc import Iterator

from statcmp.settings.schema import Config, schema

_INTRODUCTION = """# Settings

<!-- Made from the schema:  ./run python -m statcmp.settings.manual > docs/settings.md -->

Give settings in a YAML file (`statcmp run --config FILE`, `snakemake --configfile FILE`), or one
at a time with `--set KEY=VALUE`, where `--set paper.values=mean` reaches inside a setting.
`statcmp init DIR` writes a file with all of them. Relative paths start at the current folder;
`statcmp run` looks for inputs beside the config too. An unknown key is an error.

A setting that may be given for each problem takes a mapping from a problem's label or function
to a value, with `default` for the rest: `budget: {default: 1000, bbob f1 2-D: 200}`. Put quotes
round a name that YAML would change, such as `"01"` or `"no"`.

| Key | Default | Meaning | Example |
|---|---|---|---|
"""


def manual_page() -> str:
    rows = []
    for key, rule in _settings(schema(), ""):
        default = (
            f"`{json.dumps(rule['default'])}`" if rule["default"] not in (None, [], {}) else ""
        )
        examples = ", ".join(f"`{example}`" for example in rule.get("examples", []))
        rows.append(
            f"| `{key}` | {default.replace(chr(34), '')} | {_meaning(rule)} | {examples} |\n"
        )
    return _INTRODUCTION + "".join(rows)


def commented_config() -> str:
    """Return a config for the example, with every other setting commented out."""
    parts = ["# Build the report with:  statcmp run --config config.yaml\n"]
    active = {"inputs": "[example]", "output": "results"}
    for key, rule in schema()["properties"].items():
        comment = textwrap.fill(_meaning(rule), 98, initial_indent="# ", subsequent_indent="# ")
        line = f"{key}: {active[key]}" if key in active else f"# {key}: {rule['examples'][0]}"
        parts.append(f"{comment}\n{line}\n")
    return "\n".join(parts)


def _settings(parent: Config, prefix: str) -> Iterator[tuple[str, Config]]:
    for key, rule in parent.get("properties", {}).items():
        if "description" in rule:
            yield prefix + key, rule
            yield from _settings(rule, f"{key}.")


def _meaning(rule: Config) -> str:
    choices = rule.get("enum") or rule.get("items", {}).get("enum", [])
    if listed := ", ".join(f"`{choice}`" for choice in choices if choice):
        return f"{rule['description']} Choices: {listed}."
    return rule["description"]


if __name__ == "__main__":
    print(manual_page(), end="")
