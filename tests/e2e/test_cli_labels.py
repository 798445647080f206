"""The settings of labels, through `stet project update`."""


def test_protecting_a_label_or_requiring_proof_leaves_the_other_labels_as_they_were(user, project):
    def update(*options):
        updated = user.json("project", "update", *options)
        return updated["protectedLabels"], updated["provenLabels"]

    assert update("--protect", "canary", "--require-proof", "canary") == (["production", "canary"], ["canary"])
    assert update("--require-proof", "beta", "--unprotect", "canary") == (["production"], ["canary", "beta"])
    assert update("--no-proof", "canary", "--unprotect", "production") == ([], ["beta"])
    assert "provenLabels" in user("project", "update", "--require-proof", "", status=1).stderr


def test_an_empty_version_as_from_an_unset_variable_releases_nothing(user, project):
    assert "empty" in user("label", "set", "production", "", status=1).stderr
    assert project.get("labels")["labels"] == []


def test_the_history_of_a_misspelt_label_does_not_deny_the_moves_of_others(user, project):
    user("label", "set", "production")
    assert "No label named prod has" in user("label", "history", "prod").stdout
