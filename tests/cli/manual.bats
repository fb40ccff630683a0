#!/usr/bin/env bats
load common

helper() {
    "$PYTHON" -m manual_checks "$@"
}

@test "every script key is defined on its page of the manual, and every option in a table" {
    helper every_key_is_defined_on_its_page
    helper every_option_is_in_a_table
}

@test "the manual's scripts render, with no warning" {
    awk '/^```json/ { file = "example" ++n ".json"; next } /^```/ { file = "" } file { print >file }' "$ROOT"/docs/*.md
    helper files_of_the_examples
    for script in example*.json; do
        run -0 overfly render "$script" --size 32x18 --every 20 --quiet
        [ -z "$output" ]
    done
}

@test "the recipes for batch work run, and the data set's points and normals are the ground's" {
    helper slope_scene
    helper print_shell_recipes | sed 's/overfly init/& --size 32x18 --set terrain.generate.size=33/' >recipes.sh
    PATH="$BUILD:$PATH" bash -eo pipefail recipes.sh
    helper python_recipe_finds_the_slope
    helper nerfstudio_would_find_the_slope
}

# bats test_tags=not-sanitized
@test "every command in the README and the manual runs" {
    "$PYTHON" -m manual_commands every_command_runs
    "$PYTHON" -m manual_commands the_recipes_for_ci_run_the_manuals_command
}

@test "every link leads somewhere, and the README to every page" {
    "$PYTHON" -m manual_commands every_link_leads_somewhere
}
