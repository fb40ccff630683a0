#!/usr/bin/env bash
# man_page.sh OVERFLY: prints the man page, made from the program's own help so that the two cannot differ.
set -euo pipefail
overfly=$1

# The help's lists have a term, two or more spaces, and its meaning, which may run on.
to_roff() {
    sed -E 's/\\/\\e/g; s/-/\\-/g
        s/^Usage: (.*)/.SS \1/
        s/^  (overfly( [^ ]+)*)( +(.*))?$/.TP\n.B \1\n\\\&\4/
        s/^  (([^ ]+ )+) +/.TP\n.B \1\n/
        s/^ +\./\\\&./; s/^ +//; s/ \n/\n/; s/^(Options|Examples):$/.PP\n&/
        /^(SCENE is|Exit status|$)/d'
}

cat <<ROFF
.TH OVERFLY 1 "" "$("$overfly" --version)"
.SH NAME
overfly \- render flights over terrain, offline and on the CPU
.SH SYNOPSIS
.B overfly
COMMAND [ARGUMENTS] [OPTIONS]
.SH DESCRIPTION
Overfly reads a heightmap and a JSON camera script, and writes PNG frames, depth maps or a video.
It needs no GPU or display, and draws the same pixels on every machine.
.PP
$("$overfly" --help | grep '^SCENE is')
.SH COMMANDS
ROFF
for command in $("$overfly" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p'); do
    "$overfly" "$command" --help | to_roff
done
cat <<ROFF
.SH EXIT STATUS
$("$overfly" --help | sed -n 's/^Exit status: //p')
.SH FILES
These are under the prefix that Overfly is installed in, such as /usr.
.TP
.I share/doc/overfly/README.md
The start of the manual, which describes every key of a script.
.TP
.I share/overfly/scenes
Example scripts.
.TP
.I share/overfly/overfly.schema.json
The JSON Schema of scripts.
ROFF
