from tests.public.surface import RECORDED, surface


def test_the_public_surface_is_the_one_on_record():
    """`surface.txt` may gain a line, and a line an optional argument. Nothing may be lost.

    A new notebook's parameters need be on record only once it is released.
    """
    notebooks = tuple(line.split()[0] for line in RECORDED if ".ipynb: " in line)
    found = [line for line in surface() if ".ipynb: " not in line or line.startswith(notebooks)]
    assert found == RECORDED
