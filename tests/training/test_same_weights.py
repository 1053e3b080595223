"""One seed gives the weights that it gave in the first release, under the same names."""

import pytest

from tests.training import released


@pytest.mark.parametrize("case", released.CASES)
def test_a_seed_gives_the_released_weights(case, tmp_path):
    """If this fails because you meant to change the model, take its case out."""
    expected = released.expected(case)
    # Another CPU rounds otherwise. One step of Adam moves each weight by up to 0.005.
    assert released.summary(released.weights(case, tmp_path)) == pytest.approx(expected, abs=3e-3)
