import numpy as np
import pytest
from PIL import Image

from radius2_qt import Radius2Error, Simulation
from radius2_qt.formats import image
from tests.samples import as_set

pytestmark = pytest.mark.right_docks_closed

GLIDER = np.pad(np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], bool), 1)
LARGE = np.kron(GLIDER, np.ones((8, 8), bool))


def painted(alive, dead, kind=np.uint8):
    return Image.fromarray(np.array([dead, alive], kind)[LARGE.astype(int)])


@pytest.mark.parametrize(
    ("name", "picture"),
    [
        ("dark.png", painted(0, 255)),
        ("light.gif", painted(200, 30)),
        ("faint.bmp", painted((200, 200, 255), (255, 255, 255))),
        ("lossy.jpg", painted(0, 255)),
        ("black on clear.png", painted((0, 0, 0, 255), (0, 0, 0, 0))),
        ("white on clear.png", painted((255, 255, 255, 255), (255, 255, 255, 0))),
        ("16 bits.png", painted(1000, 60000, np.uint16)),
    ],
)
def test_an_enlarged_glider_is_found_unaided(tmp_path, name, picture):
    picture.save(tmp_path / name)
    grey = image.read_image(tmp_path / name)
    assert grey.cells(grey.likely_tracing()).tolist() == GLIDER.tolist()


def test_a_huge_or_damaged_image_is_refused_by_name(tmp_path):
    Image.new("1", (5001, 5000)).save(path := tmp_path / "a.png")
    with pytest.raises(Radius2Error, match="25,000,000 pixels"):
        image.read_image(path)
    painted(0, 255).save(path)
    path.write_bytes(path.read_bytes()[:60])
    with pytest.raises(Radius2Error, match="damaged"):
        image.read_image(path)


@pytest.mark.parametrize("name", ["glider.png", "glider.bmp"])
def test_an_image_opens_after_a_preview_and_is_not_the_tabs_file(user, tmp_path, name):
    painted(0, 255).save(tmp_path / name)
    user.open_file(tmp_path / name)
    assert "5 × 5 cells, 5 alive" in user.dialog().note.text() and user.tabs == ["Soup 1"]
    user.dialog().shade.setCurrentIndex(0)
    user.settle()
    user.accept()
    assert as_set(user.state().live) == {(x, y) for y, x in np.argwhere(~GLIDER).tolist()}
    assert (user.tabs[-1], user.document.file) == ("glider", None)


def test_a_snapshot_still_opens_as_its_state(user, tmp_path):
    Simulation(GLIDER).save_picture(tmp_path / "a.png")
    user.open_file(tmp_path / "a.png")
    assert user.state() == Simulation(GLIDER).state()
