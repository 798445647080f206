"""Suggestions on a file."""

import sys
from collections import Counter
from contextlib import nullcontext, redirect_stdout
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from stet.core.errors import StetError
from stet.core.prose.models import Analysis, Suggestion
from stet_cli.api.answers import to_json
from stet_cli.api.connection import connect_as_person
from stet_cli.errors import ApiError, CommandError
from stet_cli.files.text import read_json_list, read_text
from stet_cli.output import Json, JsonFlag, note, print_json, step
from stet_cli.render.layout import counted, say
from stet_cli.render.writing import list_suggestions, note_other_language, show_skipped, show_suggestion, show_withheld
from stet_cli.settings import HOW_TO_SET_A_MODEL, read_settings
from stet_cli.writing.documents import STANDARD_INPUT, BackendDocument, FileDocument, LocalDocument
from stet_cli.writing.proofreading import Decision, Proofreading, ask_user


class Type(StrEnum):
    spelling = "spelling"
    grammar = "grammar"
    clarity = "clarity"
    engagement = "engagement"


def write(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE", help="Text or Markdown files, or - for standard input.")
    ],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Accept the sure suggestions, and list the rest.")] = False,
    check: Annotated[
        bool, typer.Option("--check", help="List the suggestions, and exit with 1 if there are any.")
    ] = False,
    language: Annotated[
        str | None,
        typer.Option(
            metavar="TAG",
            help="Hold the text to a language or dialect, such as en-GB or de.",
            show_default="the language is detected, and British and American spellings both pass",
        ),
    ] = None,
    types: Annotated[list[Type] | None, typer.Option("--type", help="Only this type. Repeat it for more.")] = None,
    style_guide: Annotated[Path | None, typer.Option(metavar="FILE", help="House rules for the model.")] = None,
    candidates: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Offer your own suggestions, a JSON list of `{type, originalText, suggestedText}`."
        ),
    ] = None,
    model: Annotated[
        bool, typer.Option("--model", help="Send the text to the configured model, which also suggests rewordings.")
    ] = False,
    backend: Annotated[
        bool,
        typer.Option(help="Send the text to the backend, which keeps it and uses its own model, if it has one."),
    ] = False,
    forgetting: Annotated[bool, typer.Option("--forget", help="Delete what is remembered about the file.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Step through the suggestions for a file, and save those that you accept.

    The text stays on your machine unless you give `--model` or `--backend`. Without them it goes to the offline
    checker, which knows English spelling and grammar. When you are asked about a spelling, type a number to accept
    another of the spellings shown, or `w` to add the word to the dictionary. With `--json`, the suggestions are only
    listed.

    A file is UTF-8 text of at most 200,000 bytes. Each accepted suggestion is saved at once. The file keeps its line
    ends, byte-order mark and permissions, and whatever you have saved from an editor meanwhile. Code, math, link
    targets and paths get no suggestions. A `.txt` file with indented lines is read as plain text, so only its paths,
    flags and addresses are left alone.

    What you dismissed stays away, rewritten text is left alone, and the model is later sent only the paragraphs that
    changed. Stet remembers this in `.stet/documents/`, at the root of the git repository or else beside the file. That
    memory includes a copy of the text, and merges in git. A file that is moved starts afresh. The words that you keep
    are in `.stet/dictionary.txt`, one a line.

    With `--backend`, the memory and the dictionary are on the backend instead, and neither place knows what the other
    remembers. The backend knows the file by its full path, and keeps the language, types and style guide that you last
    gave. It is also sent the words in `.stet/dictionary.txt`.

    `--check` never writes to `.stet/` and lets nothing there expire, so time alone never makes it fail. With `--model`
    it pays for the changed paragraphs each time, until `write` without `--check` records them.

    `-` reads standard input, asks nothing and remembers nothing. It lists the suggestions, or with `--yes` prints the
    corrected text, which `--json` puts in `text`.
    """
    if check and (yes or forgetting):
        raise typer.BadParameter("--check changes nothing, so it does not go with --yes or --forget.")
    if len(files) > 1 and (as_json or candidates):
        raise typer.BadParameter("--json and --candidates take one file.")
    if STANDARD_INPUT in files and (len(files) > 1 or backend or forgetting):
        raise typer.BadParameter("- goes with no other file. Nothing is kept of it, so nor with --backend or --forget.")
    if model and not backend and not read_settings().model_configured:
        raise CommandError(f"--model needs a model. {HOW_TO_SET_A_MODEL}")
    if style_guide and not (model or backend):
        note("Only a model reads the style guide. Add --model to use it.")
    client = connect_as_person() if backend else None
    own = read_json_list(candidates, "candidates") if candidates else None
    options = {
        "language": language,
        "types": [each.value for each in types] if types else None,
        "styleGuide": read_text(style_guide) if style_guide else None,
    }
    found = 0
    for file in files:
        document: FileDocument = (
            BackendDocument(client, file) if client else LocalDocument(file, use_model=model, checking=check)
        )
        try:
            if forgetting:
                _forget(document, file, as_json)
            elif check:
                found += _check(Proofreading(document, file, options), own, as_json)
            elif not _review(Proofreading(document, file, options), own, yes, as_json):
                break
        except (ApiError, StetError) as error:
            if len(files) == 1:
                raise
            raise CommandError(f"{file}: {error}") from error
    if check and not as_json:
        say(f"{counted(found, 'suggestion')} in {counted(len(files), 'file')}.", "yellow" if found else "green")
    if found:
        raise typer.Exit(1)


def _check(proofreading: Proofreading, own: list[Json] | None, as_json: bool) -> int:
    analysis = proofreading.analyze(own)
    if as_json:
        _print_analysis(proofreading, analysis, 0)
    else:
        list_suggestions(proofreading.file.path, proofreading.text, analysis.suggestions)
        note_other_language(proofreading.file.path, analysis)
    return len(analysis.suggestions)


def _review(proofreading: Proofreading, own: list[Json] | None, yes: bool, as_json: bool) -> bool:
    """Returns whether to go on to the next file."""
    with step(f"Analysing {proofreading.file.path}"):
        analysis = proofreading.analyze(own)
    if analysis.engine == "offline":
        why = "The backend has no model, so" if proofreading.document.document_id else "Without --model,"
        note(f"{why} only English spelling and grammar are checked.")
    asks = not (yes or as_json or proofreading.is_piped)
    decisions: list[Decision] = []

    def decide(text: str, suggestion: Suggestion) -> Decision:
        if not asks and not (yes and suggestion.is_sure):
            return "skip"
        if not as_json:
            show_suggestion(text, suggestion)
        decisions.append(ask_user(suggestion) if asks else "accept")
        return decisions[-1]

    if as_json:
        _print_analysis(proofreading, analysis, proofreading.step_through(decide)["accept"])
        return False
    prints_text = yes and proofreading.is_piped
    with redirect_stdout(sys.stderr) if prints_text else nullcontext():
        done = proofreading.step_through(decide)
        if not asks:
            list_suggestions(proofreading.file.path, proofreading.text, proofreading.pending)
        _show_outcome(analysis, done, len(proofreading.pending), yes)
    if prints_text:
        sys.stdout.buffer.write(
            proofreading.text.encode("utf-8-sig" if proofreading.file.has_byte_order_mark else "utf-8")
        )
    return "quit" not in decisions


def _show_outcome(analysis: Analysis, done: Counter[str], left: int, yes: bool) -> None:
    show_withheld(analysis)
    show_skipped(analysis)
    if analysis.suggestions:
        say(f"Accepted {done['accept']}, dismissed {done['dismiss']}, left {left}.", "green")
    else:
        say("There is nothing to suggest.", "green")
    if yes and left:
        say("--yes accepts only what is sure. Decide on the rest in a run without it.", "dim")


def _print_analysis(proofreading: Proofreading, analysis: Analysis, accepted: int) -> None:
    outcome = {"documentId": proofreading.document.document_id, "acceptedCount": accepted}
    print_json(to_json(analysis) | outcome | ({"text": proofreading.text} if proofreading.is_piped else {}))


def _forget(document: FileDocument, file: Path, as_json: bool) -> None:
    answer = document.forget()
    if as_json:
        print_json(answer)
    else:
        keeper = "The backend" if document.document_id else "Stet"
        say(f"{keeper} has forgotten {file}. The file itself was not touched.")
