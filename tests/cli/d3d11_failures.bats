#!/usr/bin/env bats
# A helper that is missing, crashes or hangs. Scripts stand in for it, started directly, as under WSL.
load common

# fails_with_helper SCRIPT 'text|more text'
fails_with_helper() {
    small_scene
    printf '#!/bin/sh\necho $$ >pid\n%s\n' "$1" >helper && chmod +x helper
    WSL_DISTRO_NAME=test OVERFLY_D3D11_HELPER=helper fails_with 3 "$2" render scene.json --backend d3d11
    [ ! -e frames ]
    run ! kill -0 "$(cat pid)"
}

# Prints the command that greets with this version of the protocol.
greeting() {
    "$PYTHON" -m d3d11_checks write_greeting greeting "$1"
    echo 'cat greeting'
}

@test "a missing helper or Wine is exit 3 with the remedy" {
    small_scene
    cp "$OVERFLY" alone
    OVERFLY=./alone fails_with 3 'missing|make deps-d3d11 d3d11' render scene.json --backend d3d11
    OVERFLY=./alone fails_with 3 'missing' test scene.json --backend d3d11
    OVERFLY=./alone fails_with 3 'missing' compare --gpu scene.json
    OVERFLY_D3D11_HELPER=scene.json OVERFLY_WINE=no-such-wine fails_with 3 'no-such-wine' render scene.json --backend d3d11
    [ "$(names_in .)" = 'alone scene.json stderr stdout' ]
}

@test "a helper that crashes is exit 3, with its last words" {
    fails_with_helper "$(greeting 1); echo no driver >&2; exit 5" 'ended early|status 5: no driver|--backend cpu'
    fails_with_helper "$(greeting 1); kill -SEGV \$\$" 'adapter: Mock GPU|status 139'
    run -1 grep interop stderr
}

@test "WSL that does not run Windows programs is told of interop and Wine, not to rebuild" {
    fails_with_helper 'echo unable to find an interpreter >&2; exit 2' 'status 2: unable to find|interop|--backend cpu'
    echo 'a format that the kernel does not know' >helper
    export WSL_DISTRO_NAME=test OVERFLY_D3D11_HELPER=helper
    fails_with 3 'Exec format error|[interop] in /etc/wsl.conf|OVERFLY_WINE' render scene.json --backend d3d11
    run -1 grep rebuild stderr
    chmod -x helper
    fails_with 3 'not executable|chmod +x' render scene.json --backend d3d11
}

@test "a helper that hangs is exit 3, and is killed" {
    OVERFLY_D3D11_TIMEOUT=0.3 fails_with_helper "$(greeting 1); trap '' TERM; sleep 100" 'hung|OVERFLY_D3D11_TIMEOUT'
}

@test "a helper of another version is refused" {
    fails_with_helper "$(greeting 99)" 'not of this version|make d3d11'
}
