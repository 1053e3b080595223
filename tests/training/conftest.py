from tests.tagging.conftest import small, trained  # noqa: F401
