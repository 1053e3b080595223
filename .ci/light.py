"""Follows the light install in docs/head.md, and runs that page's first example there.

The argument is an environment that holds the wheel alone. In place of a second download of torch,
it gets links to the packages that the page names, and to all that they require.
"""

import re
import subprocess
import sys
import sysconfig
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement

MORE = """
from importlib.util import find_spec
from workbench import CRFHead, export_onnx, word_mask

assert not find_spec("pydantic"), "the full install shows through"
head = CRFHead(4, 3, labels=["O", "B-X", "I-X"])
assert head.decode(torch.ones(2, 5, 4)).shape == (2, 5)
"""

environment = Path(sys.argv[1])
packages = Path(sysconfig.get_path("purelib", vars={"base": environment}))
page = (Path(__file__).parents[1] / "docs/head.md").read_text("utf-8")
names = re.search(r"^pip install (.+)\npip install --no-deps ", page, re.M)[1].split()
for name in names:
    found = distribution(name)
    needs = (Requirement(line) for line in found.requires or ())
    names += {need.name for need in needs if not need.marker or need.marker.evaluate()} - {*names}
    for top in {file.parts[0] for file in found.files} - {"..", "__pycache__"}:
        if not (packages / top).exists():
            (packages / top).symlink_to(found.locate_file(top))

example = re.search(r"^```python\n(.*?)^```", page, re.S | re.M)[1]
subprocess.run([environment / "bin/python", "-I", "-c", example + MORE], check=True)
