"""A run in the forms that other programs read."""

from xml.etree import ElementTree

from stet.core.structured_output import clipped
from stet_cli.output import printable
from stet_cli.render.runs import compared, reply_of
from stet_cli.runs.running import Evidence

_NAME_CHARACTERS = 100
_JUNIT_OUTCOMES = {"regressed": "failure", "error": "error", "stillFails": "skipped", "inconclusive": "skipped"}


def as_junit(evidence: Evidence, project_name: str) -> bytes:
    """It fails where the exit status does. What the change neither broke nor mended is skipped.

    GitLab shows a failure's text and not its message, and some reporters need a `time`.
    """
    run = evidence.run
    suite = ElementTree.Element("testsuite", name=_xml_text(f"{project_name}: {compared(run)}"), time="0")

    def add(name: str, outcome: str | None, message: str, details: str) -> None:
        test = ElementTree.SubElement(
            suite, "testcase", classname=_xml_text(project_name), name=_xml_text(name), time="0"
        )
        if outcome:
            ElementTree.SubElement(test, outcome, message=_xml_text(message)).text = _xml_text(details)
        else:
            ElementTree.SubElement(test, "system-out").text = _xml_text(details)

    for case in evidence.cases:
        words = clipped(" ".join((case.comment or case.question).split()), _NAME_CHARACTERS)
        verdict, why = case.verdict or "error", case.why or run.stop_message or ""
        is_traded = verdict == "regressed" and run.conclusion == "better" and not case.pinned
        outcome, message = "skipped" if is_traded else _JUNIT_OUTCOMES.get(verdict), f"{verdict}: {why}"
        details = [message, f"User: {case.question}", f"Before: {reply_of(case.baseline)}"]
        details.append(f"After: {reply_of(case.candidate)}")
        add(f"{words} ({case.comment_id})", outcome, message, "\n\n".join(details))
    if run.conclusion == "worse" and not run.counts["regressed"]:
        add("The pass rate does not fall", "failure", run.summary, run.summary)
    if evidence.exit_status and suite.find("*/failure") is None and suite.find("*/error") is None:
        why = run.stop_message or run.summary
        add("The run checks the change", "error", why, why)
    paths = {"tests": "testcase", "failures": "*/failure", "errors": "*/error", "skipped": "*/skipped"}
    suite.attrib |= {name: str(len(suite.findall(path))) for name, path in paths.items()}
    suites = ElementTree.Element("testsuites")
    suites.append(suite)
    ElementTree.indent(suites)
    xml: bytes = ElementTree.tostring(suites, encoding="utf-8", xml_declaration=True)
    return xml


def _xml_text(text: str) -> str:
    """XML cannot hold control characters or these two, even escaped."""
    return printable(text).replace("\ufffe", "").replace("\uffff", "")
