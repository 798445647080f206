from stet.platform.settings import Settings


def test_a_value_wins_over_the_environment_and_that_over_a_file(monkeypatch):
    monkeypatch.setenv("STET_MODEL", "environment")
    monkeypatch.setenv("STET_REGION", "environment")
    monkeypatch.setenv("OPENAI_BASE_URL", "environment")
    from_files = {"STET_MODEL": "file", "STET_REGION": "file", "STET_MAX_VERSIONS": "7"}
    settings = Settings(from_files=from_files, model="value", OPENAI_BASE_URL="value")
    assert (settings.model, settings.base_url) == ("value", "value")
    assert (settings.region, settings.max_versions) == ("environment", 7)


def test_an_empty_variable_is_unset(monkeypatch):
    monkeypatch.setenv("STET_REGION", "")
    monkeypatch.setenv("STET_MAX_VERSIONS", "")
    monkeypatch.setenv("GCLOUD_PROJECT", "")
    monkeypatch.setenv("GOOGLE_CLOUD_PROJECT", "second")
    settings = Settings(from_files={"STET_REGION": "file", "STET_DATABASE": None})
    assert (settings.region, settings.database, settings.max_versions) == ("file", "(default)", 10)
    assert settings.project_id == "second"
