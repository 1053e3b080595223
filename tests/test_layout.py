import ast
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import workbench

ORDER = [
    *("errors", "files", "outputs", "progress", "threads", "components", "contract"),
    *("crf", "data", "encoders", "potentials", "settings", "tagging", "training", "annotation"),
    *("runs", "study", "widgets"),
]
PACKAGE = Path(workbench.__file__).parent


def test_imports_point_one_way():
    upwards = []
    for rank, part in enumerate(ORDER):
        for path in [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]:
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.ImportFrom) and node.module.startswith("workbench."):
                    upwards += [(path.name, node.module)] * (
                        node.module.split(".")[1] not in ORDER[: rank + 1]
                    )
    assert upwards == []


def test_a_name_of_a_type_means_one_thing():
    names = Counter(
        getattr(node, "name", None) or node.targets[0].id
        for path in PACKAGE.rglob("*.py")
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.ClassDef)
        or (isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name))
    )
    types = {name: count for name, count in names.items() if re.match("[A-Z][a-z]", name)}
    assert [name for name, count in types.items() if count > 1] == []


def test_only_its_own_file_and_the_table_name_an_encoder():
    for name in ("lan", "rnn"):
        naming = [p for p in PACKAGE.rglob("*.py") if f'"{name}"' in p.read_text("utf-8")]
        assert naming == [PACKAGE / "encoders/registry.py"]


def test_every_public_name_is_there():
    assert [getattr(workbench, name).__name__ for name in workbench.__all__] == workbench.__all__


@pytest.mark.slow
def test_the_chain_and_the_head_need_only_torch_numpy_and_numba():
    others = (
        "pydantic pandas typer tqdm pooch seqeval safetensors matplotlib triton spacy yaml regex"
    )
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


@pytest.mark.parametrize(
    ("name", "given", "policy"),
    [("train", {}, "PASSIVE"), ("train", {"GOMP_SPINCOUNT": "9"}, None), ("CRFHead", {}, None)],
)
def test_a_tagger_sets_how_threads_wait_unless_the_user_has(name, given, policy, monkeypatch):
    getattr(workbench, name)  # its imports want the real environment
    monkeypatch.setattr(os, "environ", environment := dict(given))
    getattr(workbench, name)
    assert environment.get("OMP_WAIT_POLICY") == policy
    assert given.items() <= environment.items()
