"""`./run test`: every check, each run even if an earlier one failed. Name some to run only those.

Whatever follows `web` alone goes to Playwright, as in `./run test web console/profile -g conflict`.
"""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache, partial
from itertools import takewhile
from pathlib import Path

from stet_cli.errors import CommandError
from stet_cli.local import tools
from stet_cli.local.ports import HOST, free_port
from stet_cli.local.processes import run
from stet_cli.local.stack import running_stack
from stet_cli.output import out, print_error, step
from tests.support.command import ROOT, environment_without_settings

WEB = ROOT / "web"
BROWSERS = [
    "chromium-headless-shell",  # It has no windows to draw, and so is the quickest.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
]
# Each worker starts emulators of its own. Files go out in order, so that it starts each only once.
IN_PARALLEL = ["--numprocesses=logical", "--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder"]
WEB_WORKERS = 2
# An emulator lives for too short a time to repay Java's slower compiler.
SHORT_LIVED_JAVA = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"


def python(*arguments):
    subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, check=True)


@cache
def web_environment():
    env = tools.environment(tools.node())
    with step("Installing the web packages"):
        run("npm", ["npm", "install", "--no-save", *tools.NPM_INSTALL_FLAGS], cwd=WEB, env=env)
    return env


def find_browser():
    """A Chromium that is already here, else Debian's where we may install it, else None for Playwright's own."""
    found = next(filter(None, map(shutil.which, BROWSERS)), None)
    if found:
        return found
    with step("Installing Chromium"):
        if os.geteuid() == 0 and platform.freedesktop_os_release()["ID"] == "debian":
            env = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
            run("apt-get", ["apt-get", "update"], env=env)
            run("apt-get", ["apt-get", "install", "--yes", "--no-install-recommends", BROWSERS[0]], env=env)
            return shutil.which(BROWSERS[0])
        run("Playwright", ["npx", "playwright", "install", "chromium"], cwd=WEB, env=web_environment())
        return None


def lint():
    python("ruff", "check")
    python("ruff", "format", "--check")


def types():
    python("mypy")


def layers():
    subprocess.run([Path(sys.executable).with_name("lint-imports"), "--no-logo"], cwd=ROOT, check=True)


def reference():
    python("stet_cli.reference", "--check")


def web_lint():
    subprocess.run(["npm", "run", "check"], cwd=WEB, env=web_environment(), check=True)


def pytest():
    python("pytest", *IN_PARALLEL, "--durations=5")


def quick():
    """All that needs no emulator, browser or process of its own."""
    lint()
    layers()
    reference()
    python("pytest", *IN_PARALLEL, "--quiet", "tests/unit", "--ignore=tests/unit/cli")


def playwright(arguments, env):
    subprocess.run(["npm", "test", "--", *arguments], cwd=WEB, env=web_environment() | env, check=True)


def web(*arguments):
    """A stack has one model, which each test scripts in turn. So each of Playwright's workers has a stack of its own.

    The tests serve the model themselves, on a port that is agreed before the stack starts.
    """
    files = list(takewhile(lambda argument: not argument.startswith("-"), arguments))
    if files and all("unit" in Path(file).parts for file in files):
        return playwright(arguments, {})
    options = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    options.add_argument("--workers", type=int, default=1 if arguments else WEB_WORKERS)
    browser, stacks = find_browser(), []
    with ExitStack() as lifetime:
        for _ in range(options.parse_known_args(arguments)[0].workers):
            home, model_port = Path(lifetime.enter_context(tempfile.TemporaryDirectory())), free_port()
            settings = {"OPENAI_BASE_URL": f"http://{HOST}:{model_port}/v1"}
            stack = lifetime.enter_context(running_stack(settings=settings, usual_ports=False, home=home))
            stacks.append({"consoleUrl": stack.backend.console_url, "modelPort": model_port})
        return playwright(arguments, {"STET_TEST_STACKS": json.dumps(stacks), "CHROMIUM_PATH": browser or ""})


EVERYTHING = [lint, types, layers, reference, web_lint, pytest, web]
CHECKS = {check.__name__.replace("_", "-"): check for check in [*EVERYTHING, quick]}


def passes(name):
    out.rule(name)
    try:
        CHECKS[name]()
    except subprocess.CalledProcessError:
        return False
    except CommandError as error:
        print_error(error)
        return False
    return True


def timed(name, check=passes):
    started = time.monotonic()
    return name, check(name), time.monotonic() - started


def run_checks(names):
    """The web's checks run beside the others, so that no core is idle, and print after them."""
    apart = [name for name in names if name.startswith("web")]
    if "pytest" not in names or not apart:
        return [timed(name) for name in names]
    with tempfile.TemporaryFile("w+") as log, ThreadPoolExecutor(1) as pool:

        def passes_apart(name):
            return subprocess.call([sys.executable, "-m", "tests", name], cwd=ROOT, stdout=log, stderr=log) == 0

        beside = [pool.submit(timed, name, passes_apart) for name in apart]
        results = [timed(name) for name in names if name not in apart] + [each.result() for each in beside]
        log.seek(0)
        print(log.read(), flush=True)
    return results


def main():
    parser = argparse.ArgumentParser(prog="./run test", description=__doc__)
    parser.add_argument("checks", nargs="*", metavar="CHECK", help=", ".join(CHECKS))
    names = list(takewhile(CHECKS.__contains__, sys.argv[1:]))
    rest = sys.argv[1 + len(names) :]
    if names == ["web"]:
        CHECKS["web"] = partial(web, *rest)
    elif rest:
        parser.parse_args(rest)
        parser.error(f"there is no check named {rest[0]}. Choose from {', '.join(CHECKS)}")
    names = names or [name for name, check in CHECKS.items() if check in EVERYTHING]

    for name in os.environ.keys() - environment_without_settings().keys():
        del os.environ[name]
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or hundreds of processes would each compile Stet again.
    os.environ.setdefault("JAVA_TOOL_OPTIONS", SHORT_LIVED_JAVA)

    results = run_checks(names)
    out.rule()
    for name, passed, seconds in results:
        out.print(f"{'✓' if passed else '✗'} {name:<10} {seconds:4.0f} s", style="green" if passed else "red")
    return 0 if all(passed for _, passed, _ in results) else 1


if __name__ == "__main__":
    sys.exit(main())
