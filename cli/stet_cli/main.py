"""The list of commands, in the order that `--help` shows them. Each is a function or a group in `stet_cli.commands`."""

import atexit
import gc
import io
import sys

COMMANDS = {
    "On this machine": {
        "demo": "demo.demo",
        "up": "serve.up",
        "improve": "improve.improve",
        "cleanup": "serve.cleanup",
        "doctor": "doctor.doctor",
        "eval": "evaluate.evaluate",
    },
    "Profiles": {
        "project": "projects.projects",
        "member": "projects.members",
        "comment": "comments.comments",
        "profile": "profiles.profile",
        "edit": "profiles.edit",
        "versions": "profiles.versions",
        "diff": "profiles.diff",
        "blame": "profiles.blame",
        "rollback": "profiles.rollback",
    },
    "Recommendations": {
        "triage": "problems.triage",
        "problems": "problems.problems",
        "problem": "problems.problem",
        "recommend": "recommendations.recommend",
        "review": "recommendations.review",
        "sets": "recommendations.sets",
        "dismiss": "recommendations.dismiss",
        "include": "recommendations.include",
        "replay": "runs.replay",
        "runs": "runs.runs",
        "apply": "recommendations.apply",
        "undo": "recommendations.undo",
        "refresh": "recommendations.refresh",
        "close-comments": "recommendations.close_comments",
    },
    "Agents that run elsewhere": {
        "push": "sync.push",
        "pull": "sync.pull",
        "label": "releases.labels",
        "key": "releases.keys",
        "stats": "releases.stats",
    },
    "Chat and writing": {
        "chat": "chat.chat",
        "preview": "chat.preview",
        "config": "chat.config",
        "rules": "chat.rules",
        "write": "write.write",
    },
    "Deploying": {
        "init": "init.init",
        "login": "accounts.login",
        "logout": "accounts.logout",
        "grant": "accounts.grant",
        "usage": "operate.usage",
        "erase": "operate.erase",
    },
    "Working on Stet itself": {
        "test": "develop.test",
        "bench": "develop.bench",
    },
}


def main() -> None:
    # Most of a short command is loading code, which makes no garbage. Looking for some took a fifth of the time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    from stet_cli.app import interrupt_on_signals, program

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)  # As files are, whatever the locale.
    interrupt_on_signals()
    program(COMMANDS)(prog_name="stet")
