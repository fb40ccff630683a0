"""What pyproject.toml cannot say: the Makefile builds the package's library, which serves any Python 3."""
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:
    try:
        from wheel.bdist_wheel import bdist_wheel
    except ImportError:
        sys.exit("Building Overfly needs the Python package `wheel`, or setuptools 70.1 or later.")

BUILD = Path(os.environ.get("BUILD", "build"))
NEEDED_HEADERS = {"cglm/cglm.h": "libcglm-dev", "stb/stb_image.h": "libstb-dev", "cjson/cJSON.h": "libcjson-dev"}


def has_header(header):
    command = ["sh", "-c", "${CC:-cc} $CPPFLAGS $CFLAGS -E -"]
    return subprocess.run(command, input=f"#include <{header}>\n".encode(), capture_output=True).returncode == 0


def check_build_packages():
    programs = {"make": "make", os.environ.get("CC", "cc").split()[0]: "gcc", "objdump": "binutils"}
    missing = [package for program, package in programs.items() if not shutil.which(program)]
    missing += [package for header, package in NEEDED_HEADERS.items() if "gcc" in missing or not has_header(header)]
    if missing:
        sys.exit("Overfly's library cannot be built, because packages are missing. On Debian or Ubuntu:\n"
                 f"    sudo apt install {' '.join(missing)}\n"
                 "Add pkg-config, libgdal-dev, libxml2-dev, libopenexr-dev and libpango1.0-dev for GeoTIFF, tracks, "
                 "text in any script and the like.")


class BuildWithLibrary(build_py):
    def run(self):
        check_build_packages()
        package = Path("python" if self.editable_mode else self.build_lib, "overfly")
        if not self.editable_mode:
            shutil.rmtree(package, ignore_errors=True)  # an earlier build's files would be packed too
        super().run()
        if subprocess.run(["make", f"-j{len(os.sched_getaffinity(0))}", "python"]).returncode:
            sys.exit("Overfly's library did not build; make says why, above.")
        shutil.copytree(BUILD / "python/overfly/lib", package / "lib", dirs_exist_ok=True)


class WheelForAnyPython(bdist_wheel):
    def get_tag(self):
        return "py3", "none", super().get_tag()[2]


class PlatformDistribution(Distribution):
    def has_ext_modules(self):
        return True


if sys.platform != "linux":
    sys.exit("Overfly runs only on Linux, which includes WSL.")
setup(version=re.search(r'OVERFLY_VERSION "(.*)"', Path("core/base/version.h").read_text())[1],
      distclass=PlatformDistribution,
      cmdclass={"build_py": BuildWithLibrary, "bdist_wheel": WheelForAnyPython},
      options={"build": {"build_base": str(BUILD / "setuptools")}})
