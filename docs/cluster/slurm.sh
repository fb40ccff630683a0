#!/usr/bin/env bash
# slurm.sh SHARDS SCENE FOLDER VIDEO [RENDER_OPTIONS...]
#
# Submits a job array that renders the frames, and a job after it that verifies them and makes the video. Prints
# the two job numbers. A task that is requeued carries on where it stopped, and so does running this again.
# Slurm's own variables apply, such as SBATCH_PARTITION and SBATCH_TIMELIMIT. OVERFLY names the program, and CPUS the
# cores for each task (default 1). Every node must see the same files.
set -euo pipefail

overfly=${OVERFLY:-overfly}
role=submit
if [[ ${1-} == --render || ${1-} == --finish ]]; then
    role=$1
    shift
fi
[ $# -ge 4 ] || { sed -n '2s/^# /usage: /p' "$0" >&2 && exit 2; }
shards=$1 scene=$2 folder=$3 video=$4 options=("${@:5}")

case $role in
submit)
    "$overfly" render "$scene" -o "$folder" --verify --quiet "${options[@]}" >/dev/null || [ $? -eq 1 ] # fail early
    array=$(sbatch --parsable --job-name overfly --array "0-$((shards - 1))" --cpus-per-task "${CPUS:-1}" --requeue \
        --open-mode append "$0" --render "$@")
    finish=$(sbatch --parsable --job-name overfly-video --dependency "afterany:${array%%;*}" "$0" --finish "$@")
    echo "${array%%;*} ${finish%%;*}"
    ;;
--render)
    exec "$overfly" render "$scene" -o "$folder" --shard "$SLURM_ARRAY_TASK_ID/$shards" --resume \
        --threads "${SLURM_CPUS_PER_TASK:-1}" "${options[@]}"
    ;;
--finish)
    "$overfly" render "$scene" -o "$folder" --verify "${options[@]}"
    exec "$overfly" render "$scene" --from "$folder" -o "$video" "${options[@]}"
    ;;
esac
