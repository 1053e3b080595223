from tests.study.conftest import config, in_an_empty_folder, trained  # noqa: F401
