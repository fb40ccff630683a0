"""Files for script.bats."""
import json
from pathlib import Path

import by_name
from fixtures import hills, save


def hills_png(path):
    save(path, hills(30, 20) * 65535)


def script_for(path, heightmap):
    Path(path).write_text(json.dumps({"terrain": {"heightmap": heightmap, "cell_size": 2.5}}, ensure_ascii=False))


if __name__ == "__main__":
    by_name.call(globals())
