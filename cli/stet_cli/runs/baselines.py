"""What prompt files are compared with, when there is no backend: an earlier state of the same files."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from stet.core.profile.texts import Texts
from stet_cli.errors import CommandError
from stet_cli.files.git import git_output
from stet_cli.recommendations.improving import PromptFiles

_COMMITS_SEARCHED = 20


@dataclass(frozen=True)
class Baseline:
    name: str
    texts: Texts


def baseline_for(prompts: PromptFiles, ref: str | None) -> Baseline:
    """With no `ref`, the newest state that differs from the files: a commit, or what `improve` last saved."""
    if ref is not None:
        commit = _git(prompts.chosen.root, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
        if not commit:
            raise CommandError(
                f"Git knows no commit {ref} in {prompts.chosen.root}. A shallow clone may need to fetch it."
            )
        if not (texts := _texts_at(prompts, commit.strip())):
            raise CommandError(f"{ref} does not have {prompts}.")
        return Baseline(ref, texts)
    now = prompts.profile.texts
    differing = (each for each in _earlier(prompts) if each.texts and _plain(each.texts) != _plain(now))
    if baseline := next(differing, None):
        return baseline
    if _git(prompts.chosen.root, "rev-parse", "--is-shallow-repository") == "true\n":
        raise CommandError(
            f"This clone is shallow, and has no other state of {prompts} to compare with. "
            "Fetch a commit, and name it with --baseline."
        )
    return Baseline("itself", now)


def _earlier(prompts: PromptFiles) -> Iterator[Baseline]:
    """Newest first."""
    saved = prompts.profile.last_saved
    remembered = [Baseline("what was last saved", prompts.profile.texts | saved[0])] if saved else []
    paths = [str(file.path.resolve()) for file in prompts.files.values()]
    log = _git(prompts.chosen.root, "log", f"-{_COMMITS_SEARCHED}", "--format=%h %ct", "--", *paths) or ""
    for commit, seconds in map(str.split, log.splitlines()):
        if saved and remembered and saved[1].timestamp() >= int(seconds):
            yield remembered.pop()
        yield Baseline(f"commit {commit}", _texts_at(prompts, commit))
    yield from remembered


def _texts_at(prompts: PromptFiles, commit: str) -> Texts:
    """Of the files that the commit has."""
    paths = {name: file.path.resolve() for name, file in prompts.files.items()}
    texts = {name: _git(path.parent, "cat-file", "blob", f"{commit}:./{path.name}") for name, path in paths.items()}
    return {name: text for name, text in texts.items() if text is not None}


def _plain(texts: Texts) -> Texts:
    """Git may check a file out with other line ends than it stores."""
    return {name: text.replace("\r\n", "\n") for name, text in texts.items()}


def _git(folder: Path, *arguments: str) -> str | None:
    printed = git_output(folder, *arguments)
    return None if printed is None else printed.decode("utf-8-sig", errors="replace")
