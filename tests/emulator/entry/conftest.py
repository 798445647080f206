from types import SimpleNamespace

import pytest

from tests.support.app import App
from tests.support.server import serve_function

ORIGIN = "https://app.example.com"


@pytest.fixture(scope="package")
def served(emulator, scripted_server):
    """The three HTTP functions as deployed, each in a process that may not take more than its 512 MB."""
    options = {
        "memory_megabytes": 512,
        "OPENAI_BASE_URL": scripted_server.url,
        "STET_DATABASE": "served",
        "STET_ALLOWED_ORIGINS": f"https://other.example.com, {ORIGIN}/",
        "STET_RECOMMENDATION_REQUESTS_PER_HOUR": 1000,
    }
    on_its_database = App(options["STET_DATABASE"], scripted_server.url)
    with (
        serve_function("stet_api", **options) as api,
        serve_function("stet_call", **options) as call,
        serve_function("stet_stream", **options) as stream,
    ):
        yield SimpleNamespace(api=api.http, call=call.http, stream=stream.http, app=on_its_database)
