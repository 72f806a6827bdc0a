from tests.support.home_fixtures import first_run, fresh, published  # noqa: F401
