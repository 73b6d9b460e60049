"""pom.xml."""

from proofaudit.readers.builds.build_format import BuildFormat, BuildUnit
from proofaudit.readers.io.xml_tree import parse_xml


def _read(text: str, path: str) -> BuildUnit | None:
    pom = parse_xml(text, path)
    if pom.findtext("packaging", "").strip() == "pom":
        return None
    needs = (x.findtext("artifactId", "").strip() for x in pom.iterfind("dependencies/dependency"))
    return BuildUnit(pom.findtext("artifactId", "").strip(), tuple(needs))


MAVEN_MODULE = BuildFormat(r"pom\.xml", (".java", ".kt", ".scala", ".groovy"), _read)
