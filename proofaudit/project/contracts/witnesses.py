"""The tests that run both sides of a contract."""

from proofaudit.model.code import CodeLink, Role
from proofaudit.model.requirement import Requirement
from proofaudit.project.code.links import code_links
from proofaudit.project.project import Project
from proofaudit.readers.source.kinds import is_test_path
from proofaudit.readers.source.syntax import language_of


def witnesses(project: Project, contract: Requirement) -> list[CodeLink]:
    links = code_links(project).of(contract.id)
    return list({link.target: link for link in links if link.is_integration_witness}.values())


def has_tests(project: Project) -> bool:
    is_linked = bool(code_links(project).all(Role.VERIFIES))
    return is_linked or any(language_of(path) and is_test_path(path) for path in project.files)
