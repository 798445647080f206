"""A verbatim project behind the methods of `stet.Profile`, so that one scenario runs on both."""

from contextlib import contextmanager

from stet import RecommendationSet, StetError
from stet.core.profile.history.blame import BlameSpan
from tests.support.users import Refused


@contextmanager
def _as_library_errors():
    try:
        yield
    except Refused as error:
        raise StetError(error.reason, error.message) from error


class RemoteProfile:
    def __init__(self, user, text):
        with _as_library_errors():
            self.user = user.using(projectId=user.createProject(name="P", prompt=text, layout="verbatim")["projectId"])

    @property
    def text(self):
        return self.user.getPrompt()["text"]

    @property
    def version(self):
        return self.user.getPrompt()["version"]

    def get_set(self, set_id):
        return self._set("getRecommendationSet", setId=set_id)

    def recommend(self, comments):
        for text in comments:
            self.user.addComment(text=text)
        return self._set("generateRecommendations")

    def propose(self, proposals, *, supersedes=None):
        return self._set("generateRecommendations", proposals=proposals, supersedes=supersedes and supersedes.set_id)

    def apply(self, found, edits=None):
        self._call("applyAll", setId=found.set_id, recommendationIds=edits and [edit.id for edit in edits])
        return self.text

    def dismiss(self, edit):
        return self._set("dismissRecommendation", setId=edit.set_id, recommendationId=edit.id)

    def include(self, edit):
        return self._set("includeRecommendation", setId=edit.set_id, recommendationId=edit.id)

    def undo(self, edit):
        self._call("undoRecommendation", setId=edit.set_id, recommendationId=edit.id)
        return self.text

    def edit(self, text):
        self._call("editProfile", sections={"prompt": text})

    def blame(self):
        return [BlameSpan.model_validate(span) for span in self.user.getBlame()["spans"]]

    def _set(self, operation, **fields):
        return RecommendationSet.model_validate(self._call(operation, **fields))

    def _call(self, operation, **fields):
        with _as_library_errors():
            return getattr(self.user, operation)(**fields)
