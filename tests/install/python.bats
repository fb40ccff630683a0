#!/usr/bin/env bats
# The Python package, as pip installs it. Nothing is fetched.
load ../cli/common

# A copy of the source, so that pip leaves nothing in the real one.
setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    make -s -C "$ROOT" BUILD="$PWD" dist
    mkdir source && tar -xf overfly-*.tar.gz -C source --strip-components 1
    git -C source init --quiet && git -C source add --all
    git -C source -c user.name=test -c user.email=test@example.com commit --quiet --message source
    export SOURCE=$PWD/source
}

# Its builds take no settings from the make that runs the tests, and leave out optimising and the wider tiers, which are
# slow to compile.
pip() {
    env -u BUILD -u MAKEFLAGS CFLAGS=-O0 SIMD_TIERS=baseline PIP_CONFIG_FILE=/dev/null \
        "${INTERPRETER:-$PYTHON}" -m pip "$1" --no-index --no-build-isolation --no-cache-dir "${@:2}"
}

new_environment() {
    "$PYTHON" -m venv --system-site-packages --without-pip "$1"
    INTERPRETER=$PWD/$1/bin/python
}

works() {
    small_scene
    overfly render scene.json --set appearance.style=natural -o expected.png
    "$INTERPRETER" "$ROOT/tests/install/installed_package.py" scene.json expected.png "$1"
}

@test "pip installs from the source folder, as a wheel that holds its libraries, and for editing" {
    new_environment folder
    pip install "$SOURCE"
    works "$PWD/folder"

    pip wheel --no-deps "$SOURCE"
    new_environment wheel
    pip install overfly-*-py3-none-linux_"$(uname -m)".whl
    works "$PWD/wheel"

    new_environment editable
    pip install --editable "$SOURCE"
    works "$SOURCE/python"
    [ -z "$(git -C "$SOURCE" status --porcelain)" ]
}

@test "pip installs from a git URL" {
    new_environment cloned
    pip install "git+file://$SOURCE"
    works "$PWD/cloned"
}

@test "a build that lacks headers names their packages" {
    CPPFLAGS=-nostdinc run -1 pip wheel --no-deps "$SOURCE"
    [[ $output == *'sudo apt install libcglm-dev libstb-dev libcjson-dev'* ]]
}
