"""Follows the light install on a page of the manual, and runs that page's first example there.

The arguments are an environment that holds the wheel alone, the page, and more code to run. In
place of a second download, the environment gets links to the packages that the page names, and to
all that they require.
"""

import re
import subprocess
import sys
import sysconfig
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement

environment, page, more = Path(sys.argv[1]), Path(sys.argv[2]).read_text("utf-8"), sys.argv[3]
packages = Path(sysconfig.get_path("purelib", vars={"base": environment}))
names = re.search(r"^pip install (.+)\npip install --no-deps ", page, re.M)[1].split()
for name in names:
    found = distribution(name)
    needs = (Requirement(line) for line in found.requires or ())
    names += {need.name for need in needs if not need.marker or need.marker.evaluate()} - {*names}
    for top in {file.parts[0] for file in found.files} - {"..", "__pycache__"}:
        if not (packages / top).exists():
            (packages / top).symlink_to(found.locate_file(top))

example = re.search(r"^```python\n(.*?)^```", page, re.S | re.M)[1]
code = f"from importlib.util import find_spec\n{example}{more}"
subprocess.run([environment / "bin/python", "-I", "-c", code], check=True)
