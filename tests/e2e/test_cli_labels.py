"""The settings of labels, through `stet project update`."""


def test_protecting_a_label_or_requiring_proof_leaves_the_other_labels_as_they_were(user, project):
    def update(*options):
        updated = user.json("project", "update", *options)
        return updated["protectedLabels"], updated["provenLabels"]

    assert update("--protect", "canary", "--require-proof", "canary") == (["production", "canary"], ["canary"])
    assert update("--require-proof", "beta", "--unprotect", "canary") == (["production"], ["canary", "beta"])
    assert update("--no-proof", "canary", "--unprotect", "production") == ([], ["beta"])
    assert "provenLabels" in user("project", "update", "--require-proof", "", status=1).stderr
