"""Labels, their history, and the ratings of versions and rollouts."""

from stet_cli.api.client import Json
from stet_cli.folders import invocation
from stet_cli.render.layout import local_time, say, table


def show_labels(answer: Json) -> None:
    rows = [
        [row["label"], _place(row["version"], row["rollout"]), local_time(row["movedAt"])] for row in answer["labels"]
    ]
    table(["Label", "Version", "Moved"], [["latest", answer["currentVersion"], ""], *rows], empty="")


def show_moves(moves: list[Json]) -> None:
    rows = (
        [
            local_time(move["movedAt"]),
            move["label"],
            _place(move["previousVersion"], move["previousRollout"]),
            _place(move["version"], move["rollout"]),
            move["movedByEmail"] or move["movedBy"],
            f"Forced: {move['note']}" if move["forced"] else move["note"],
        ]
        for move in moves
    )
    table(["Moved", "Label", "From", "To", "By", "Note"], rows, empty="No label has been moved.")


def show_stats(stats: Json) -> None:
    unknown = [stats["unknownVersion"] | {"version": "unknown"}] if any(stats["unknownVersion"].values()) else []
    rows = ([row["version"], row["up"], row["down"], row["comments"]] for row in [*stats["versions"], *unknown])
    table(["Version", "Up", "Down", "Comments"], rows, empty="There are no ratings or comments.")
    for rollout in stats["rollouts"]:
        _show_rollout(rollout)


def _show_rollout(stats: Json) -> None:
    label, percent, new, own = stats["label"], stats["percent"], stats["rollout"], stats["own"]
    say(f"\nThe rollout on {label}, since {local_time(stats['startedAt'])}", "bold")
    table(["Version", "Users", "Up", "Down", "Share up"], [_arm(new, percent), _arm(own, 100 - percent)], empty="")
    if stats["conclusion"] == "unclear":
        say(f"The ratings so far cannot tell version {new['version']} from version {own['version']}.")
        return
    step, style = ("finish", "green") if stats["conclusion"] == "better" else ("end", "red")
    verdict = f"Version {new['version']} is rated {stats['conclusion']} than version {own['version']}"
    say(f"{verdict}, by more than chance explains.", style)
    say(f"To {step} the rollout, run `{invocation()} label {step} {label}`.")


def _arm(arm: Json, percent: int) -> list[object]:
    share = None if arm["share"] is None else f"{arm['share']:.0%}, likely {arm['low']:.0%} to {arm['high']:.0%}"
    return [arm["version"], f"{percent}%", arm["up"], arm["down"], share]


def _place(version: int | None, rollout: Json | None) -> object:
    return f"{version}, and {rollout['version']} for {rollout['percent']}%" if rollout else version
