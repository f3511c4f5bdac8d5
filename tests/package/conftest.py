import pytest

from e2e.conftest import browser, new_page, page, warm_contexts  # noqa: F401 - fixtures
from support.installed import PACKED, npm_install


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """A new project that has installed the tarball."""
    folder = tmp_path_factory.mktemp("project")
    (tarball,) = PACKED.glob("*.tgz")
    npm_install(folder, tarball)
    return folder


@pytest.fixture
def package(project):
    return project / "node_modules" / "fitscope"
