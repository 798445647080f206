import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.support.model_server import model_server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # With so many libraries loaded, looking for garbage is slow.


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session")
def scripted_server():
    with model_server() as server:
        yield server


@pytest.fixture
def model(scripted_server):
    scripted_server.reset()
    return scripted_server
