from pathlib import Path

from tests.public.surface import surface


def test_the_public_surface_is_the_one_on_record():
    """`surface.txt` may gain a line, and a line an optional argument. Nothing may be lost."""
    recorded = Path(__file__).with_name("surface.txt").read_text(encoding="utf-8")
    assert list(surface()) == recorded.splitlines()
