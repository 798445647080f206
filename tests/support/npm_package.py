"""What the npm package is built from, as a fresh checkout has it."""

import shutil

from tests.support.command import ROOT


def copy_of_sources(folder):
    shutil.copytree(ROOT / "web", folder / "web", ignore=shutil.ignore_patterns("node_modules", "dist", "test*"))
    for name in ("package.json", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder
