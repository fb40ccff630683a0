"""Processes that have their own GDAL, locale or children."""
import socket
import subprocess
from pathlib import Path

import pytest

from support import hills, run_program, write_geotiff


@pytest.mark.parametrize("program", ["rasterio_first", "rasterio_afterwards"])
def test_beside_the_hosts_gdal(program):
    whole = Path(write_geotiff("hills.tif", hills())).read_bytes()
    Path("broken.tif").write_bytes(whole[:20])
    run_program(program)


def test_proj_stays_offline_where_the_host_lets_it_fetch_grids():
    write_geotiff("britain.tif", hills(), "EPSG:27700", (216000, 771000))  # its best datum shift is a remote grid
    with socket.create_server(("127.0.0.1", 0)) as server:
        run_program("place_a_camera_in_britain", PROJ_NETWORK="ON", PROJ_USER_WRITABLE_DIRECTORY=".",
                    PROJ_NETWORK_ENDPOINT=f"http://127.0.0.1:{server.getsockname()[1]}/")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize("name, charset", [("de_DE", "ISO-8859-1"), ("tr_TR", "ISO-8859-9")])
def test_in_a_locale_with_a_decimal_comma(name, charset, tmp_path):
    subprocess.run(["localedef", "-i", name, "-f", charset, tmp_path / name], check=True)
    write_geotiff("hills.tif", hills())
    write_geotiff("HILLS.TIF", hills())
    run_program("in_the_users_locale", LOCPATH=str(tmp_path), LC_ALL=name)


@pytest.mark.parametrize("program", ["fork_idle_and_in_use", "pass_a_scene_to_a_new_process"])
def test_in_child_processes(program):
    run_program(program)
