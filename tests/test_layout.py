import ast
import subprocess
import sys
from pathlib import Path

import workbench

ORDER = [
    *("errors", "files", "outputs", "progress"),
    *("crf", "data", "encoders", "potentials", "tagging", "study", "widgets"),
]
PACKAGE = Path(workbench.__file__).parent


def test_imports_point_one_way():
    upwards = []
    for rank, part in enumerate(ORDER):
        for path in [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/*.py")]:
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.ImportFrom) and node.module.startswith("workbench."):
                    upwards += [(path.name, node.module)] * (
                        node.module.split(".")[1] not in ORDER[: rank + 1]
                    )
    assert upwards == []


def test_every_public_name_is_there():
    assert [getattr(workbench, name).__name__ for name in workbench.__all__] == workbench.__all__


def test_the_chain_and_the_head_need_only_torch_numpy_and_numba():
    others = "pydantic pandas typer tqdm pooch seqeval safetensors matplotlib triton spacy yaml"
    program = f"""
import sys
sys.modules.update(dict.fromkeys({others.split()}))
import torch
from workbench import CRFHead, LinearChain
head = CRFHead(4, 3, labels=["O", "B-X", "I-X"])
print(head.decode(torch.ones(2, 5, 4)).shape)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.strip() == "torch.Size([2, 5])", done.stderr
