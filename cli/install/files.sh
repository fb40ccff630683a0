#!/usr/bin/env bash
# files.sh copy|remove BUILD PREFIX: one list of the installed files serves both ways.
set -euo pipefail
action=$1 build=$2 prefix=$3

# copy SOURCE TARGET [MODE]
copy() {
    install -d "$(dirname "$prefix/$2")"
    install -m "${3:-644}" "$1" "$prefix/$2"
}

# Our own folders go too, unless somebody has put something else in them.
remove() {
    rm -f "$prefix/$2"
    local folder=${2%/*}
    while [[ $folder == */overfly* ]] && rmdir "$prefix/$folder" 2>/dev/null; do folder=${folder%/*}; done
}

$action "$build/overfly" bin/overfly 755
if [[ $action == remove || -e $build/overfly-d3d11.exe ]]; then
    $action "$build/overfly-d3d11.exe" libexec/overfly/overfly-d3d11.exe 755
fi
$action "$build/overfly.1" share/man/man1/overfly.1
$action cli/install/completion.bash share/bash-completion/completions/overfly
$action cli/install/completion.zsh share/zsh/site-functions/_overfly
$action "$build/overfly.schema.json" share/overfly/overfly.schema.json
for file in scenes/*.json; do $action "$file" "share/overfly/$file"; done
for file in README.md CONTRIBUTING.md LICENSE docs/*.md docs/gallery/*; do $action "$file" "share/doc/overfly/$file"; done
for file in docs/cluster/*.sh; do $action "$file" "share/doc/overfly/$file" 755; done
