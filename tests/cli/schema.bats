#!/usr/bin/env bats
load common

schema_py() {
    overfly schema >schema.json
    py "import os, subprocess, jsonschema
validator = jsonschema.Draft7Validator(json.loads(Path('schema.json').read_text()))
$1"
}

@test "the schema is valid, and takes the scenes and the starter script" {
    cp "$ROOT"/scenes/*.json "$ROOT"/scenes/checks/*.json .
    overfly init >starter.json
    schema_py 'validator.check_schema(validator.schema)
for path in set(Path().glob("*.json")) - {Path("schema.json")}:
    validator.validate(json.loads("".join(line for line in open(path) if not line.strip().startswith("//"))))'
}

@test "the schema and the parser take and refuse the same scripts" {
    schema_py 'good = [{"appearance": {"palette": [[0, "#123"], {"height": 9, "color": "#abcdef"}], "water": 5, "detail": False}},
        {"camera": {"position": {"x": 1, "z": 2, "above_ground": 3}, "bank": True}, "image": {"samples": 8}},
        {"steps": [{"repeat": 2, "steps": [{"path": [[1, 2, 3], [90, 2, 3]], "seconds": 1, "ease": "in"}]}]}]
bad = [{"stpes": []}, {"version": 2}, {"image": {"samples": 3}}, {"image": {"width": 1.5}}, {"camera": {"fov_y": 180}},
       {"camera": {"position": [1, 2]}}, {"camera": {"yaw": 1, "look_at": [0, 0, 0]}}, {"steps": [{"walk": "5"}]},
       {"steps": [{"repeat": 2}]}, {"steps": [{"orbit": 9}]}, {"steps": [{"repeat": 1, "steps": [{"Walk": 1}]}]},
       {"appearance": {"water": {"color": "#123"}}}, {"appearance": {"contours": {"interval": 1, "color": "red"}}}]
for keys in good + bad:
    script("scene.json", terrain={"generate": {"size": 9}}, **keys)
    parsed = subprocess.run([os.environ["OVERFLY"], "info", "scene.json"], capture_output=True).returncode == 0
    assert parsed == validator.is_valid(json.loads(Path("scene.json").read_text())) == (keys in good), keys'
}

@test "test passes over a schema kept among the scripts" {
    small_scene
    overfly schema >overfly.schema.json
    overfly test . --update
}
