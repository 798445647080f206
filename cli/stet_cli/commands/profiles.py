"""Reading a profile, changing it by hand, and its history."""

from pathlib import Path
from typing import Annotated

import typer

from stet.profiles.labels.models import PromptView
from stet.profiles.versions.models import Blame, RolledBack, VersionRow, VersionView
from stet.profiles.view import ProfileView
from stet_cli.api.answers import to_json
from stet_cli.errors import CommandError
from stet_cli.files.profiles import text_name
from stet_cli.output import JsonFlag, print_json
from stet_cli.projects.choosing import NoteOption, ProjectOption, open_project
from stet_cli.projects.editing import edit_profile
from stet_cli.recommendations.sets import comment_words
from stet_cli.render.blame import blamed_lines, show_blame
from stet_cli.render.layout import say, say_exactly
from stet_cli.render.profiles import show_changes, show_profile, show_versions
from stet_cli.targets import FilesOption, files_instead

SectionArgument = Annotated[str | None, typer.Argument(help="A text's name, or a section's key or heading.")]


def profile(
    section: SectionArgument = None,
    prompt: Annotated[bool, typer.Option("--prompt", help="As one prompt, for an agent that runs elsewhere.")] = False,
    version: Annotated[int | None, typer.Option(metavar="N", help="As that version left it.")] = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Print the project's prompt.

    Five sections are printed under their headings, in the form that `edit --file` reads. One text or section, or
    `--prompt`, goes to a file or a pipe byte for byte.
    """
    if prompt and (section or version is not None):
        raise CommandError("--prompt is the whole of the current prompt, so it takes no section and no --version.")
    project = open_project(project_name)
    if prompt:
        whole = project.get("profile", "prompt", returns=PromptView)
        return print_json(whole) if as_json else say_exactly(whole.text)
    found: ProfileView | VersionView
    if version is None:
        found = current = project.get("profile", returns=ProfileView)
        version = current.current_version
    else:
        found = project.get("profile", "versions", version, returns=VersionView)
    if section:
        text = found.profile.texts[text_name(section, found.profile.names)]
        return print_json({"text": text, "version": version}) if as_json else say_exactly(text)
    return print_json(found) if as_json else show_profile(found.profile)


def edit(
    section: SectionArgument = None,
    file: Annotated[
        Path | None, typer.Option(help="The new text. It may also hold several sections, under their headings.")
    ] = None,
    note: NoteOption = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Change the prompt by hand, in your editor or from a file.

    Without `--file`, the text opens in `VISUAL` or `EDITOR`. If someone else saves meanwhile, Stet keeps both changes.
    If the changes conflict, it refuses yours and tells you where it has kept your text.
    """
    project = open_project(project_name)
    before = project.get("profile", returns=ProfileView)
    key = section and text_name(section, before.profile.names)
    after = edit_profile(project, before, key, file, note)
    if as_json:
        print_json(after)
    else:
        show_changes(before.profile, after.profile)
        say(f"The prompt is at version {after.current_version}.", "green")


def versions(project_name: ProjectOption = None, as_json: JsonFlag = False) -> None:
    """List the versions that are kept, newest first."""
    found = list(open_project(project_name).items("profile", "versions", key="versions", returns=VersionRow))
    if as_json:
        print_json({"versions": found, "currentVersion": found[0].version})
    else:
        show_versions(found)


def blame(
    words: Annotated[str | None, typer.Argument(help="Only the lines that have these words.")] = None,
    files: FilesOption = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Show who put each line there, and which comments asked for it."""
    if prompts := files_instead(files, project_name):
        own = prompts.profile
        found = Blame(version=own.version, spans=own.blame())
        lines, comments = blamed_lines(own.texts, found.spans, words), own.comments
    else:
        project = open_project(project_name)
        found = project.get("profile", "blame", returns=Blame)
        texts = project.get("profile", "versions", found.version, returns=VersionView).profile.texts
        lines = blamed_lines(texts, found.spans, words)
        named = {each for line in lines for span in line.spans for each in span.comment_ids}
        comments = {} if as_json else comment_words(project, named)
    if as_json:
        shown = {id(span) for line in lines for span in line.spans}
        print_json(to_json(found) | {"spans": [span for span in found.spans if not words or id(span) in shown]})
    else:
        show_blame(lines, comments)


def diff(
    version: Annotated[int, typer.Argument(help="The version to compare with.")],
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Show what has changed since a version."""
    project = open_project(project_name)
    before = project.get("profile", "versions", version, returns=VersionView).profile
    after = project.get("profile", returns=ProfileView).profile
    if as_json:
        print_json({"before": before.texts, "after": after.texts})
    else:
        show_changes(before, after)


def rollback(
    version: Annotated[int, typer.Argument(help="The version to go back to.")],
    note: NoteOption = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Go back to the text of an earlier version.

    That makes a new version, so nothing is lost.
    """
    project = open_project(project_name)
    before = project.get("profile", returns=ProfileView)
    after = project.post(
        "profile", "rollback", toVersion=version, expectedVersion=before.current_version, note=note, returns=RolledBack
    )
    if as_json:
        print_json(after)
    else:
        show_changes(before.profile, after.profile)
        say(f"Restored version {version} as version {after.current_version}.", "green")
