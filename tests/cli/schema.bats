#!/usr/bin/env bats
load common

check() {
    overfly schema >schema.json
    "$PYTHON" -m schema_checks "$@"
}

@test "the schema is valid, and takes the scenes and the starter script" {
    overfly init >starter.json
    check takes starter.json "$ROOT"/scenes/*.json "$ROOT"/scenes/checks/*.json
}

@test "the schema and the parser take and refuse the same scripts" {
    check agrees_with_parser
}

@test "test passes over a schema kept among the scripts" {
    small_scene
    overfly schema >overfly.schema.json
    overfly test . --update
}
