import subprocess
import sys

import pytest
from installers import system, windows
from installers.tools import PACKAGING, Stop, make_once, output, require


def test_a_folder_is_made_again_only_for_a_new_recipe(tmp_path):
    folder = tmp_path / "made"
    for recipe in ("a", "a"):
        make_once(folder, recipe, folder.mkdir)
        (folder / "kept").mkdir(exist_ok=True)
    assert (make_once(folder, "a", pytest.fail) / "kept").exists()
    assert not (make_once(folder, "b", folder.mkdir) / "kept").exists()


def test_a_half_made_folder_is_not_trusted(tmp_path):
    folder = tmp_path / "made"

    def break_off():
        (folder / "half").mkdir(parents=True)
        raise Stop("no network")

    with pytest.raises(Stop):
        make_once(folder, "a", break_off)
    assert not (make_once(folder, "a", folder.mkdir) / "half").exists()


def test_missing_tools_are_all_named_with_their_sources():
    with pytest.raises(Stop, match=r"no-such-a \(package a\), no-such-b \(package b\)"):
        require({"no-such-a": "package a", "no-such-b": "package b"})


def test_a_failed_command_shows_what_it_printed():
    with pytest.raises(Stop, match="status 1\n42"):
        output(sys.executable, "-c", "raise SystemExit(str(6 * 7))")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack Qt's libraries")
@pytest.mark.parametrize(
    ("manager", "command"),
    [
        ("apt-get", "sudo apt-get install -y --no-install-recommends libxcb-cursor0\n"),
        ("dnf", "sudo dnf install -y 'libxcb-cursor.so.0()(64bit)'\n"),
    ],
)
def test_an_ordinary_user_is_offered_the_exact_command(monkeypatch, manager, command):
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    monkeypatch.setattr("shutil.which", lambda name: name == manager)
    monkeypatch.setattr(system, "_loads", lambda name: name != "libxcb-cursor.so.0")
    monkeypatch.setattr(system, "_has_font", lambda: True)
    with pytest.raises(Stop) as reason:
        system.provide_qt_libraries()
    assert command in str(reason.value)


def test_the_uninstaller_names_each_file_before_its_folder(tmp_path):
    (tmp_path / "python").mkdir()
    (tmp_path / "python" / "a$b.py").touch()
    assert windows.contents_macros(tmp_path).splitlines()[1:3] == [
        r'Delete "$INSTDIR\python\a$$b.py"',
        r'RMDir "$INSTDIR\python"',
    ]


def test_bootstrap_explains_itself_with_the_standard_library_alone():
    command = [sys.executable, "-S", PACKAGING / "bootstrap.py", "dance"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2
    assert "run|test|check|bench" in result.stdout
