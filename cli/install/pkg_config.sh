#!/usr/bin/env bash
# pkg_config.sh PREFIX LIBDIR VERSION LIBRARIES: prints overfly.pc.
set -euo pipefail
prefix=${1%/} libdir=$2 version=$3 libraries=$4

escaped() {
    printf '%s' "$1" | sed "s/[[:space:]'\"#\\]/\\\\&/g"
}

# Written from the prefix where it can be, so that pkg-config can follow a folder that has been moved.
if [[ $libdir == "$prefix"/* ]]; then libdir="\${prefix}${libdir#"$prefix"}"; fi
cat <<PC
prefix=$(escaped "$prefix")
includedir=\${prefix}/include
libdir=$(escaped "$libdir")

Name: overfly
Description: Offline terrain renderer that needs no GPU
Version: $version
Cflags: -I\${includedir}
Libs: -L\${libdir} -loverfly
Libs.private: $libraries -pthread
PC
