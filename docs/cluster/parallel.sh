#!/usr/bin/env bash
# parallel.sh SHARDS SCENE FOLDER VIDEO [RENDER_OPTIONS...]
#
# Renders the shards with GNU parallel, tries each up to three times, verifies the frames and makes the video.
# Running it again carries on where it stopped. For other machines, which must see the same files, set
# PARALLEL='--sshlogin one,two --workdir .'. OVERFLY names the program, and CPUS the cores for each shard (default 1).
set -euo pipefail

overfly=${OVERFLY:-overfly}
[ $# -ge 4 ] || { sed -n '2s/^# /usage: /p' "$0" >&2 && exit 2; }
shards=$1 scene=$2 folder=$3 video=$4 options=("${@:5}")

# Quoted here, so that braces in an option's JSON are not taken for parallel's own.
command=$(printf '%q ' "$overfly" render "$scene" -o "$folder" --resume --threads "${CPUS:-1}" "${options[@]}")
seq 0 $((shards - 1)) | parallel --retries 3 "$command --shard {}/$shards"
"$overfly" render "$scene" -o "$folder" --verify "${options[@]}"
"$overfly" render "$scene" --from "$folder" -o "$video" "${options[@]}"
