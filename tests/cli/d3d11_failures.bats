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
    py "Path('greeting').write_bytes(b'Ofly' + np.array([$1, 0, 0], '<u4').tobytes() + b'Mock GPU'.ljust(240, bytes(1)))"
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
    fails_with_helper 'echo no driver >&2; exit 5' 'status 5: no driver|--backend cpu'
    fails_with_helper "$(greeting 1); kill -SEGV \$\$" 'adapter: Mock GPU|status 139'
}

@test "a helper that hangs is exit 3, and is killed" {
    OVERFLY_D3D11_TIMEOUT=0.3 fails_with_helper "$(greeting 1); trap '' TERM; sleep 100" 'hung|OVERFLY_D3D11_TIMEOUT'
}

@test "a helper of another version is refused" {
    fails_with_helper "$(greeting 99)" 'not of this version|make d3d11'
}
