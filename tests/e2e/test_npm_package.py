"""The npm package as its users install it. The guide to rollouts installs it from a git URL."""

import json
import subprocess

from stet_cli.local import tools
from tests.support.npm_package import copy_of_sources

PROGRAM = """
import { initializeApp } from "firebase/app";
import { getFirestore } from "firebase/firestore";
import { getFunctions } from "firebase/functions";
import { Stet } from "stet-client";
import { Prompt } from "stet-client/server";

const app = initializeApp({ projectId: "demo-stet" });
const stet = new Stet(getFunctions(app), getFirestore(app));
console.log(typeof stet.call, new Prompt("Hi {{name}}", 1).fill({ name: "Ann" }));
"""


def run(*command, cwd):
    env = tools.environment(tools.node()) | {"npm_config_audit": "false", "npm_config_prefer_offline": "true"}
    result = subprocess.run(list(map(str, command)), cwd=cwd, env=env, capture_output=True, text=True, timeout=900)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_it_is_packed_with_typescript_alone_and_works_beside_firebase_13(tmp_path):
    """The browser's tests install it beside 12."""
    checkout, app = copy_of_sources(tmp_path / "stet"), tmp_path / "app"
    run("npm", "install", "--ignore-scripts", cwd=checkout)
    tarball = checkout / run("npm", "pack", "--silent", cwd=checkout).strip()
    assert not any((checkout / "node_modules" / name).exists() for name in ("vite", "preact", "firebase"))

    app.mkdir()
    (app / "package.json").write_text(json.dumps({"type": "module"}))
    (app / "main.ts").write_text(PROGRAM)
    run("npm", "install", "--ignore-scripts", "firebase@13", tarball, cwd=app)
    tsc = checkout / "node_modules/typescript/bin/tsc"
    run("node", tsc, "--strict", "--skipLibCheck", "--module", "nodenext", "main.ts", cwd=app)
    assert run("node", "main.js", cwd=app) == "function Hi Ann\n"
