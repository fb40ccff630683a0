# What the command-line tests share. `make test` sets OVERFLY, BUILD and PYTHON.
bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
export PYTHONPATH="$ROOT/tests/cli:$ROOT/tests/reference"
export XDG_CACHE_HOME="$BUILD/cache" # Wine's prefix

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

overfly() {
    "$OVERFLY" "$@"
}

# Writes scene.json: five small plain frames over generated terrain.
small_scene() {
    cat >scene.json <<'JSON'
{
  "terrain": { "generate": { "size": 65 } },
  "image": { "width": 64, "height": 40 },
  "appearance": { "style": "plain" },
  "camera": { "position": [15000, 5000, -2000], "pitch": -20 },
  "steps": [{ "walk": 4000, "yaw": 20, "frames": 2, "name": "turned" }, { "strafe": 3000, "frames": 2 }]
}
JSON
}

# fails_with STATUS 'text|more text' ARGUMENTS...: overfly exits so, and says each text on standard error.
fails_with() {
    local expected=$1 texts=$2 status=0 text parts
    shift 2
    overfly "$@" >stdout 2>stderr || status=$?
    cat stderr
    [ "$status" -eq "$expected" ] || { echo "exit $status, not $expected" && return 1; }
    IFS='|' read -ra parts <<<"$texts"
    for text in "${parts[@]}"; do
        grep -qF -- "$text" stderr || { echo "missing: $text" && return 1; }
    done
}

# warns 'text|more text' ARGUMENTS...
warns() {
    fails_with 0 "warning|$1" "${@:2}"
}

# refuses SCRIPT 'text|more text'
refuses() {
    printf '%s' "$1" >bad.json
    fails_with 2 "bad.json|$2" info bad.json
}

# info_holds JQ_CONDITION ARGUMENTS...
info_holds() {
    overfly info --json "${@:2}" >info.json
    jq -e "def near(\$x; \$by): (. - \$x | fabs) <= \$by; $1" info.json || { cat info.json && return 1; }
}

# The names in a folder, hidden ones too, on one line.
names_in() {
    find "$1" -mindepth 1 -printf '%P\n' | LC_ALL=C sort | xargs -d '\n'
}

# ground_holds JQ_CONDITION TERRAIN POINT_KEYS OPTIONS...: the condition is on the ground there, as [x, y, z].
ground_holds() {
    overfly poses "$2" --frames 0 --set "camera.position={$3, \"above_ground\": 0}" "${@:4}" >pose.json
    jq -e "def near(\$x; \$by): (. - \$x | fabs) <= \$by; .position | $1" pose.json || { cat pose.json && return 1; }
}
