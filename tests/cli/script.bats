#!/usr/bin/env bats
load common

T='"terrain": {"generate": {"size": 9}}'

@test "a byte-order mark, comments, CRLF and trailing commas change nothing" {
    echo "{$T, \"steps\": [{\"walk\": 5, \"name\": \"a//b /* c */,]\"}]}" >plain.json
    printf '\xef\xbb\xbf// top\r\n{"version": 1, "%sschema": "x", %s, /* a\r\n"b */ "steps": [{"walk": 5, "name": "a//b /* c */,]",}, // d\r\n],}' \
        '$' "$T" >loose.json
    overfly poses plain.json >expected
    overfly poses loose.json | cmp - expected
    grep -F '"a//b /* c */,]"' expected
}

@test "accents and spaces in paths change nothing" {
    mkdir 'Été à Zürich'
    "$PYTHON" -m script_files hills_png hills.png
    cp hills.png 'Été à Zürich/crête 100%.png'
    "$PYTHON" -m script_files script_for plain.json hills.png
    "$PYTHON" -m script_files script_for 'Été à Zürich/vol n°1.json' 'crête 100%.png'
    overfly render plain.json --size 32x18 --set camera.yaw=0.5 --passes color,depth -o expected
    overfly render 'Été à Zürich/vol n°1.json' --size 32x18 --set camera.yaw=0.5 --passes color,depth -o 'mes images'
    diff -r expected 'mes images'
}

@test "syntax errors give the line, the column and the cause" {
    refuses $'{\n  "terrain": {}\n  "steps": []\n}' 'line 3, column 3|comma'
    refuses $'/* é\n*/ {"é": 1 2}' 'line 2, column 12'
    refuses '{"terrain": {}} x' 'column 17|more text'
    refuses '{"terrain": {}' 'ends too soon'
    refuses $'{\xe2\x80\x9cterrain\xe2\x80\x9d: {}}' 'column 2|curly'
    refuses "{'terrain': {}}" 'column 2|double quotes'
    refuses '{terrain: {}}' 'column 2|double quotes'
    for value in NaN Infinity -Infinity; do
        refuses "{\"appearance\": {\"haze\": $value}}" 'column 25|finite number'
    done
    refuses '{"terrain": {"heightmap": "C:\maps\a.png"}}' 'backslash'
    refuses '{"terrain": {} /* open' 'never closed'
    refuses '{"terrain": {}, "steps": [,]}' 'line 1'
    refuses '' 'no JSON'
    echo '{}' | iconv -t UTF-16LE >wide.json
    fails_with 2 'UTF-16' info wide.json
}

@test "scripts and poses may be in UTF-16, as PowerShell saves them" {
    small_scene
    jq '.steps[0].name = "Æ 山 🏔"' scene.json >named.json
    overfly poses named.json >poses.jsonl
    overfly poses scene.json --set 'steps=[{"poses": "poses.jsonl"}]' >listed.jsonl
    for order in LE BE; do
        for name in named.json poses.jsonl; do
            sed '1s/^/\xef\xbb\xbf/; s/$/\r/' $name | iconv -f UTF-8 -t UTF-16$order >wide_$name
        done
        overfly poses wide_named.json | cmp - poses.jsonl
        overfly poses - <wide_named.json | cmp - poses.jsonl
        overfly poses scene.json --set 'steps=[{"poses": "wide_poses.jsonl"}]' | cmp - listed.jsonl
    done
    head -c 101 wide_named.json >cut.json
    fails_with 2 'cut.json|UTF-16|cut short' info cut.json
}

@test "mistakes in keys name the path and the remedy" {
    refuses '{}' '"terrain" is missing'
    refuses '[]' 'expected an object'
    refuses "{$T, \"steps\": [{}, {\"wlak\": 1}]}" 'steps[1].wlak|"walk"'
    refuses "{$T, \"steps\": [{\"Walk\": 1}]}" 'lower case|"walk"'
    refuses "{$T, \"camera\": {\"fov\": 1}}" 'camera.fov|"fov_y"'
    refuses "{$T, \"fps\": 1}" 'belongs in "image"'
    refuses "{$T, \"camera\": {\"yaw\": 1, \"yaw\": 2}}" 'camera.yaw|repeated'
    refuses "{$T, \"steps\": [{\"walk\": \"5\"}]}" 'steps[0].walk|without quotes'
    refuses "{$T, \"steps\": [{\"walk\": 1e999}]}" 'steps[0].walk|out of range'
    refuses "{$T, \"steps\": [{\"frames\": 1.5}]}" 'whole number'
    refuses "{$T, \"steps\": [{\"ease\": \"smooth\"}]}" '"in_out"'
    refuses "{$T, \"camera\": {\"fov_y\": 180}}" 'camera.fov_y|179.9'
    refuses "{$T, \"camera\": {\"position\": [1, 2]}}" 'camera.position|[x, y, z]'
    refuses "{$T, \"version\": 2}" 'version'
}

@test "keys that contradict each other are errors" {
    refuses '{"terrain": {"heightmap": "a.png", "generate": {}}}' '"heightmap" and "generate"'
    refuses "{$T, \"steps\": [{\"frames\": 1, \"seconds\": 1}]}" '"frames" and "seconds"'
    refuses "{$T, \"steps\": [{\"repeat\": 2, \"steps\": [], \"walk\": 1}]}" '"repeat" and "walk"'
    refuses "{$T, \"steps\": [{\"repeat\": 2}]}" 'needs "steps"'
    refuses "{$T, \"steps\": [{\"walk\": 2, \"frames\": 0, \"name\": \"x\"}]}" 'steps[0].name|cut'
    refuses "{$T, \"camera\": {\"yaw\": 1, \"look_at\": [0, 0, 0]}}" '"look_at" and "yaw"'
    refuses "{$T, \"camera\": {\"near\": 5, \"far\": 5}}" 'camera.far'
    refuses "{$T, \"camera\": {\"position\": [0, 9, 0], \"look_at\": [0, 9, 0]}}" 'camera.look_at'
    refuses "{$T, \"camera\": {\"position\": [0, 9, 0], \"look_at\": [0, 0, 0], \"up\": [0, 1, 0]}}" 'camera.up'
}

@test "a path that is right only from the working folder says so" {
    "$PYTHON" -m script_files hills_png hills.png
    mkdir scripts
    overfly init hills.png >scripts/flight.json
    fails_with 2 'scripts/hills.png|relative to the script' info scripts/flight.json
}

# bats test_tags=not-on-windows
@test "a backslash in a path gets a hint that works" {
    mkdir maps
    "$PYTHON" -m script_files hills_png maps/terrain.png
    refuses '{"terrain": {"heightmap": "maps\users.png"}}' 'backslash|write / between'
    refuses '{"terrain": {"heightmap": "maps\terrain.png"}}' 'did you mean maps/terrain.png?'
    refuses '{"terrain": {"heightmap": "maps\\terrain.png"}}' 'did you mean maps/terrain.png?'
    refuses '{"terrain": {"heightmap": "C:\\maps\\terrain.png"}}' 'no drive letters'
    fails_with 2 'did you mean maps/terrain.png?' info 'maps\terrain.png'
    cp maps/terrain.png 'odd\name.png'
    overfly info 'odd\name.png'
}

@test "a key that is like none gets the list, and no guess" {
    for key in fx lens zoom; do
        refuses "{$T, \"camera\": {\"$key\": 1}}" "camera.$key|The keys here are: position, yaw"
        run -1 grep -E 'did you mean|nearest' stderr
    done
    fails_with 2 'unknown command "go"; --help' go
}

@test "an override displaces the starter's keys that it excludes, and nobody else's" {
    "$PYTHON" -m script_files hills_png dem.png
    starter_holds() {
        overfly init dem.png "${@:2}" | jq -e "$1"
    }
    starter_holds '.camera == {"fov_y": 28, "look_at": [5, 1, 5]}' --set 'camera.look_at=[5,1,5]'
    starter_holds 'del(.steps[0].around).steps == [{"orbit": 360, "frames": 7}]' --set 'steps[0].frames=7'
    starter_holds '.steps == [{"seconds": 3, "walk": 9}]' --seconds 3 --set 'steps[0].walk=9'
    starter_holds '.camera | has("yaw")' --set camera.look_at=null
    overfly render dem.png --size 16x9 --set 'camera.look_at={"x": 5, "z": 5}' -o view.png
    fails_with 2 '"look_at" and "yaw"' info dem.png --set camera.yaw=0 --set 'camera.look_at=[5,1,5]'
    fails_with 2 '"frames" and "seconds"' info dem.png --seconds 3 --set 'steps[0].frames=7'
    overfly init dem.png >stored.json
    fails_with 2 '"look_at" and "yaw"' info stored.json --set 'camera.look_at=[5,1,5]'
}

@test "an override reaches into a short form" {
    "$PYTHON" -m script_files hills_png dem.png
    overfly init dem.png --palette desert --set appearance.palette.snow_line=150 --set appearance.water=2 \
        --set appearance.water.clarity=5 --set 'camera.position=[1,20,3]' --set camera.position.y=30 |
        jq -e '.appearance.palette == {"name": "desert", "snow_line": 150} and
               .appearance.water == {"level": 2, "clarity": 5} and .camera.position == {"x": 1, "y": 30, "z": 3}'
    overfly init dem.png --set 'camera.position=[1,20,3]' --set 'camera.position[1]=30' |
        jq -e '.camera.position == [1, 30, 3]'
}

@test "--set overrides any key" {
    small_scene
    info_holds '.lens.fov_y == 60 and .frames == 13 and .shots[0].name == "a=b" and .lens.far == 9' scene.json \
        --set camera.fov_y=60 --set 'steps[0].frames=10' --set steps.0.name=a=b --set=camera.far=9
    info_holds '.frames == 1' scene.json --set steps=null
    fails_with 2 'camera.fov|fov_y' info scene.json --set camera.fov=60
    fails_with 2 'list of 2' info scene.json --set 'steps[5].walk=1'
    fails_with 2 'KEY=VALUE' info scene.json --set camera
}

@test "info gives the lens and the flight" {
    small_scene
    info_holds '.frames == 5 and (.seconds | near(4 / 30; 1e-12)) and .lens.aspect == 2 and .lens.far == null
        and (.lens.fov_x | near(126.8699; 1e-4)) and (.lens.near_window[0] | near(4; 1e-12)) and .lens.far_window == null' \
        scene.json --size 200x100 --set camera.fov_y=90
    info_holds '.lens.far_window[1] | near(20; 1e-9)' scene.json --set camera.fov_y=90 --set camera.far=10
    overfly info scene.json | grep 'frame 2: turned'
}

@test "poses prints one line a frame, and reaches the last of a million directly" {
    small_scene
    overfly poses - <scene.json | jq -es 'length == 5 and .[0].position == [15000, 5000, -2000] and .[2].name == "turned"
        and .[2].yaw == 20 and .[3].time == 0.1 and (.[3] | has("name") | not)'
    overfly poses scene.json --set 'steps=[{"repeat": 999999, "steps": [{"climb": 1}]}]' --frames 999999 |
        jq -e '.position[1] == 1004999'
}
