"""A file for each format and quoting style, and what the format's own standard parser reads in it."""

import ast
import inspect
import json
import subprocess
import textwrap
import tomllib
from collections.abc import Callable
from typing import NamedTuple

import yaml


class Sample(NamedTuple):
    name: str
    before: str
    literal: str
    after: str
    read: Callable[[str], str] | None
    """None for a script, which `read_by_node` runs."""

    @property
    def text(self):
        return self.before + self.literal + self.after

    def with_crlf(self):
        return self._replace(**{part: getattr(self, part).replace("\n", "\r\n") for part in self._fields[1:4]})


def _yaml(literal, trim=""):
    before = "\ufeff# Équipe 😀\nbase: &base {a: 1}\nresearcher:\n  <<: *base\n  prompt: "
    after = "\nwriter:\n  backstory: You write well.  # Keep.\n---\nother: A second document.\n"
    return Sample(
        "a.yaml",
        before,
        literal,
        after,
        lambda text: next(yaml.safe_load_all(text))["researcher"]["prompt"].strip(trim),
    )


def _front_matter(literal):
    def read(text):
        return yaml.safe_load(text.replace("\r\n", "\n").split("\n---\n")[0])["prompt"]

    return Sample("SKILL.md", "---\nname: refunds\nprompt: ", literal, "\n---\n# Refunds\n\nAsk first.\n", read)


def _toml(literal):
    after = ' # Keep.\n[other]\nnote = "Leave this alone."\n'
    return Sample(
        "a.toml", "# Équipe\n[agent]\nprompt = ", literal, after, lambda text: tomllib.loads(text)["agent"]["prompt"]
    )


def _python(literal):
    def read(text):
        scope = {"dedent": lambda value: textwrap.dedent(value).strip("\n"), "shop": "{shop}"}
        exec(text, scope)
        return scope["prompt"]

    return Sample("a.py", "# Équipe 😀\nprompt = ", literal, '\nother = "Leave this alone."\n', read)


def _docstring(literal):
    def read(text):
        return inspect.cleandoc(ast.get_docstring(ast.parse(text).body[0], clean=False)).rstrip()

    return Sample("a.py", "def prompt():\n    ", literal, "\n    return 1\n", read)


def _script(literal, name="a.js"):
    return Sample(name, "// Équipe 😀\nconst prompt = ", literal, ';\nconst other = "Leave this alone.";\n', None)


def _json(literal):
    after = ',\n  "other": "Leave this alone."\n}\n'
    return Sample("a.json", '{\n  "n": [1, {}],\n  "prompt": ', literal, after, lambda text: json.loads(text)["prompt"])


SAMPLES = {
    "front matter, plain": _front_matter("Be kind. Refunds take 14 days. Ask first."),
    "front matter, quoted": _front_matter('"Be kind: refunds take 14 days. Ask first."'),
    "yaml, plain": _yaml("Be kind. Refunds take 14 days. Ask first."),
    "yaml, plain and wrapped": _yaml("Be kind. Refunds take\n    14 days.\n\n    Ask first. Say why."),
    "yaml, anchored": _yaml("&p !!str Be kind. Refunds take 14 days. Ask first."),
    "yaml, single": _yaml("'Be kind. It''s 14 days. Ask first.'"),
    "yaml, single and wrapped": _yaml("'Be kind. It''s\n    14 days.\n\n    Ask first.'"),
    "yaml, double": _yaml('"Be kind.\\nSay \\"caf\\u00e9\\" and\n    wait. Ask \\\n    first."'),
    "yaml, literal": _yaml(
        "| # Note.\n    Be kind.\n\n    - Refunds take 14 days.\n      - Ask first.\n    Say why.\n", "\n"
    ),
    "yaml, literal and stripped": _yaml("|-\n    Be kind.\n    Refunds take 14 days.\n    Ask first.", "\n"),
    "yaml, folded": _yaml(
        ">\n    Be kind. Refunds\n    take 14 days.\n\n    Ask first.\n      Go on.\n    Say why.", "\n"
    ),
    "json": _json('"Be kind.\\nSay \\"café\\" \\/ wait.\\n\\nRefunds take 14 days."'),
    "json, ascii": _json('"Be kind \\ud83d\\ude00.\\nSay caf\\u00e9. Refunds take 14 days."'),
    "toml, basic": _toml('"Be kind.\\nSay \\"caf\\u00e9\\". Refunds take 14 days."'),
    "toml, literal": _toml("'Be kind. Use C:\\temp. Refunds take 14 days.'"),
    "toml, long": _toml('"""\nBe kind. Say "hi" and \\\n   wait.\n\nRefunds take 14 days.\n"""'),
    "toml, long literal": _toml("'''\nBe kind. It's C:\\temp.\n\nRefunds take 14 days.'''"),
    "python, single": _python("'Be kind.\\nIt\\'s \\N{BULLET} \\x41. Refunds take 14 days.'"),
    "python, long": _python('"""\\\nBe kind. Say "hi" now.\n\n- Refunds take 14 days.\n- Ask first."""'),
    "python, raw": _python('r"Be kind. Use C:\\temp. Refunds take 14 days."'),
    "python, long raw": _python("r'''Be kind. Use C:\\temp.\nRefunds take 14 days.\n'''"),
    "python, f-string": _python('f"""Be kind at {shop}. Say {{"a": 1}} now.\nRefunds take 14 days."""'),
    "python, joined": _python(
        '(\n    "Be kind.\\n"\n    "Ask first.\\n"  # Keep.\n    f\'Name {shop}. \'\n    "Say why."\n)'
    ),
    "python, added": _python('"Be kind at " + shop + ". Ask first. " + "Say why."'),
    "python, dedented": _python(
        'dedent("""\\\n    Be kind.\n\n    Refunds take 14 days.\n      Ask first.\n    Say why.\n""")'
    ),
    "python, docstring": _docstring('"""Be kind.\n\n    Refunds take 14 days.\n    Ask first.\n    """'),
    "javascript, double": _script('"Be kind.\\nSay \\"caf\\u{e9}\\". Refunds take 14 days."'),
    "javascript, added": _script("'Be kind.\\n' +\n  'It\\'s 14 days.\\n' + // Keep.\n  \"Ask first.\""),
    "javascript, template": _script("`Be kind at ${shop}.\n\nCall \\`find\\` for $5. Refunds take 14 days.\n`"),
    "typescript, template": _script("`Be kind at ${shop}.\n- Refunds take 14 days.\n- Ask first.`", "a.ts"),
}


def read_by_node(scripts):
    program = """
        const scripts = JSON.parse(require("fs").readFileSync(0, "utf8"));
        console.log(JSON.stringify(scripts.map((each) => new Function("shop", each + ";return prompt")("${shop}"))));
    """
    done = subprocess.run(
        ["node", "-e", program], input=json.dumps(scripts), capture_output=True, text=True, check=True
    )
    return json.loads(done.stdout)


def standard_values(sample, texts):
    return [sample.read(text) for text in texts] if sample.read else read_by_node(texts)


AWKWARD = [
    *('"', "'", '"""', "'''", "`", "\\", "\\n", "C:\\new", ":", ": ", " #", "{", "}", '{"a": 1}', "${", "$", "%", "&a"),
    *("*", "- ", "[", ",", "é", "😀", " ", "\n", "\n\n", "\n  x", "\n---\n", "yes", "sorry", "two words"),
]


def awkward_words(random):
    """With no whitespace at its ends, since whitespace at the edge of a string is not always the string's to keep."""
    ends = [piece for piece in AWKWARD if piece == piece.strip()]
    return "".join([random.choice(ends), *random.choices(AWKWARD, k=random.randrange(4)), random.choice(ends)])
