import sys
from pathlib import Path

# The scripts find their modules beside them; packaging/ itself must not become a package.
sys.path.append(str(Path(__file__).parents[2] / "packaging"))
