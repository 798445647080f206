"""Labels, their history, and the ratings of versions and rollouts."""

from typing import TYPE_CHECKING

from stet.profiles.labels.models import Arm, LabelMove, Labels, RolloutShare, RolloutStats
from stet_cli.folders import invocation
from stet_cli.render.layout import local_time, say, table

if TYPE_CHECKING:
    from stet.profiles.comments.models import Stats


def show_labels(answer: Labels) -> None:
    rows = [[row.label, _place(row.version, row.rollout), local_time(row.moved_at)] for row in answer.labels]
    table(["Label", "Version", "Moved"], [["latest", answer.current_version, ""], *rows], empty="")


def show_moves(moves: list[LabelMove]) -> None:
    rows = (
        [
            local_time(move.moved_at),
            move.label,
            _place(move.previous_version, move.previous_rollout),
            _place(move.version, move.rollout),
            move.moved_by_email or move.moved_by,
            f"Forced: {move.note}" if move.forced else move.note,
        ]
        for move in moves
    )
    table(["Moved", "Label", "From", "To", "By", "Note"], rows, empty="No label has been moved.")


def show_stats(stats: "Stats") -> None:
    rows: list[list[object]] = [[row.version, row.up, row.down, row.comments] for row in stats.versions]
    if (unknown := stats.unknown_version).up or unknown.down or unknown.comments:
        rows.append(["unknown", unknown.up, unknown.down, unknown.comments])
    table(["Version", "Up", "Down", "Comments"], rows, empty="There are no ratings or comments.")
    for rollout in stats.rollouts:
        _show_rollout(rollout)


def _show_rollout(stats: RolloutStats) -> None:
    label, percent, new, own = stats.label, stats.percent, stats.rollout, stats.own
    say(f"\nThe rollout on {label}, since {local_time(stats.started_at)}", "bold")
    table(["Version", "Users", "Up", "Down", "Share up"], [_arm(new, percent), _arm(own, 100 - percent)], empty="")
    if stats.conclusion == "unclear":
        say(f"The ratings so far cannot tell version {new.version} from version {own.version}.")
        return
    step, style = ("finish", "green") if stats.conclusion == "better" else ("end", "red")
    verdict = f"Version {new.version} is rated {stats.conclusion} than version {own.version}"
    say(f"{verdict}, by more than chance explains.", style)
    say(f"To {step} the rollout, run `{invocation()} label {step} {label}`.")


def _arm(arm: Arm, percent: int) -> list[object]:
    share = None if arm.share is None else f"{arm.share:.0%}, likely {arm.low:.0%} to {arm.high:.0%}"
    return [arm.version, f"{percent}%", arm.up, arm.down, share]


def _place(version: int | None, rollout: RolloutShare | None) -> object:
    return f"{version}, and {rollout.version} for {rollout.percent}%" if rollout else version
