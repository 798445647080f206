"""Where Stet can be deployed."""

from stet_cli.errors import CommandError

# Of Functions, Firestore, Scheduler and Tasks, the last is in the fewest: https://cloud.google.com/tasks/docs/locations
REGIONS = {
    "asia": ["east1", "east2", "northeast1", "northeast2", "northeast3", "south1", "southeast1", "southeast2"],
    "australia": ["southeast1"],
    "europe": ["central2", "west1", "west2", "west3", "west6"],
    "northamerica": ["northeast1", "northeast2"],
    "southamerica": ["east1"],
    "us": ["central1", "east1", "east4", "west1", "west2", "west3", "west4"],
}


def require_every_service(region: str) -> None:
    """A deploy would find out only after it had made the database, which cannot be moved."""
    area, _, place = region.partition("-")
    if place not in REGIONS.get(area, []):
        nearby = [f"{each}-{name}" for each in ([area] if area in REGIONS else REGIONS) for name in REGIONS[each]]
        raise CommandError(
            f"--region {region} is not known to have Cloud Tasks and Cloud Scheduler, which Stet needs. "
            f"Choose one of {', '.join(nearby)}. If Google has since added both there, give --any-region."
        )
