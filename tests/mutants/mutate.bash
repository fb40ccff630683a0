# mutate FILE OLD NEW [GOAL]: copies the project here, changes one piece of its source, and builds it.
mutate() {
    cp -a "$ROOT"/{Makefile,api,cli,core,raster,scenes,golden,tests} .
    mkdir build
    cp -a "$BUILD"/{api,cli,core,raster,flags,overfly-d3d11.exe} build
    local source
    source=$(cat "$1")
    [[ $source == *"$2"* ]]
    printf '%s\n' "${source/"$2"/"$3"}" >"$1"
    MAKEFLAGS='' make -j"$(nproc)" BUILD=build build/overfly "${@:4}" >/dev/null
}
