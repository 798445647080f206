"""The list of commands, in the order that `--help` shows them. Each is a function or a group in `stet_cli.commands`."""

import atexit
import gc
import io
import sys

COMMANDS = {
    "The main loop": {
        "improve": "improve.improve",
        "comment": "comments.comments",
        "recommend": "recommendations.recommend",
        "replay": "runs.replay",
        "apply": "recommendations.apply",
        "label": "releases.labels",
    },
    "Starting": {
        "demo": "demo.demo",
        "up": "serve.up",
        "doctor": "doctor.doctor",
        "eval": "evaluate.evaluate",
    },
    "Projects": {
        "project": "projects.projects",
        "member": "projects.members",
        "key": "releases.keys",
        "push": "sync.push",
        "pull": "sync.pull",
    },
    "Prompts": {
        "profile": "profiles.profile",
        "edit": "profiles.edit",
        "versions": "profiles.versions",
        "diff": "profiles.diff",
        "blame": "profiles.blame",
        "tidy": "tidy.tidy",
        "rollback": "profiles.rollback",
    },
    "Problems": {
        "triage": "problems.triage",
        "problems": "problems.problems",
        "problem": "problems.problem",
    },
    "Edits": {
        "review": "recommendations.review",
        "sets": "recommendations.sets",
        "dismiss": "recommendations.dismiss",
        "include": "recommendations.include",
        "undo": "recommendations.undo",
        "refresh": "recommendations.refresh",
        "close-comments": "recommendations.close_comments",
    },
    "Results": {
        "runs": "runs.runs",
        "stats": "releases.stats",
    },
    "Chat": {
        "chat": "chat.chat",
        "preview": "chat.preview",
        "config": "chat.config",
        "rules": "chat.rules",
    },
    "Writing": {
        "write": "write.write",
    },
    "Deploying": {
        "init": "init.init",
        "login": "accounts.login",
        "logout": "accounts.logout",
        "grant": "accounts.grant",
        "usage": "operate.usage",
        "erase": "operate.erase",
        "cleanup": "serve.cleanup",
    },
}
IN_A_CLONE = {
    "Contributing": {
        "test": "develop.test",
        "bench": "develop.bench",
    },
}


def main() -> None:
    # Most of a short command is loading code, which makes no garbage. Looking for some took a fifth of the time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    from stet_cli.app import interrupt_on_signals, program
    from stet_cli.folders import IS_CHECKOUT

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)  # As files are, whatever the locale.
    interrupt_on_signals()
    program(COMMANDS | IN_A_CLONE if IS_CHECKOUT else COMMANDS)(prog_name="stet")
