"""Logs -> ECDFs -> tests -> dominance ranking -> diagrams -> report."""


include: "workflow/rules/common.smk"
include: "workflow/rules/ingest.smk"
include: "workflow/rules/ecdf.smk"
include: "workflow/rules/test.smk"
include: "workflow/rules/rank.smk"
include: "workflow/rules/render.smk"
include: "workflow/rules/report.smk"


rule all:
    input:
        whole_report,
    default_target: not IS_MODULE
    localrule: True
