"""To be written."""

from workbench.data.reading.base import Format

FORMAT = Format()
