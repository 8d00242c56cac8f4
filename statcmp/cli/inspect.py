"""`statcmp inspect`"""

from argparse import Namespace

from statcmp.api.logs import catalog_of
from statcmp.cli.options import settings_from
from statcmp.reading.overview import describe


def execute(arguments: Namespace) -> None:
    print(describe(catalog_of(settings_from(arguments))))
