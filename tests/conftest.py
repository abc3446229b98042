import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from radius2_qt.model.engines.kernels import loader

os.environ["QT_QPA_PLATFORM"] = os.environ.get("RADIUS2_TEST_PLATFORM", "offscreen")
if sys.platform == "win32":  # where the offscreen platform finds no font by itself
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every child process would compile the package again
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the program does: idle threads of numpy's spin
os.environ["RADIUS2_COMPILE"] = "foreground"  # so that no test leaves a compiler running
# A shell starts a background job with Ctrl+C ignored, nohup ignores SIGHUP, and some tests send them.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)

pytest_plugins = ["tests.window_fixtures"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes(config):
    """Compiles each kernel once, before several workers would each do so."""
    command = [sys.executable, "-m", "radius2_qt", "compile", "--only"]
    compilers = [
        subprocess.Popen([*command, kernel], cwd=config.rootpath, stdout=subprocess.DEVNULL)
        for kernel, group in loader.ALL.items()
        if not group.cache().is_file()
    ]
    for compiler in compilers:
        compiler.wait()


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """A folder apart, because pytest numbers each folder of its own by listing all the others."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def home(homes, monkeypatch):
    """Keeps every test away from the user's own settings and recovery files."""
    folder = Path(tempfile.mkdtemp(dir=homes))
    monkeypatch.setenv("RADIUS2_HOME", str(folder))
    return folder


@pytest.fixture(params=["numpy", "compiled"])
def engine(request):
    return request.param
