#!/usr/bin/env bats
# The shipped scripts, against GNU parallel and a real Slurm of one node, on loopback, with its own configuration.
load ../cli/common

setup_file() {
    local state=$BATS_FILE_TMPDIR
    export SLURM_CONF=$state/slurm.conf
    mkdir "$state/spool"
    mungekey --create --keyfile "$state/key"
    munged --force --foreground --key-file "$state/key" --socket "$state/munge" --pid-file "$state/munged.pid" \
        --seed-file "$state/seed" >"$state/munged.log" 2>&1 3>&- &
    cat >"$SLURM_CONF" <<CONF
ClusterName=overfly
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=26817
SlurmdPort=26818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$state/munge,cred_expire=5
StateSaveLocation=$state/spool
SlurmdSpoolDir=$state/spool
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1,batch_sched_delay=0
ReturnToService=2
MpiDefault=none
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=3
PartitionName=main Nodes=node Default=YES
CONF
    within 10 test -S "$state/munge"
    slurmctld -D >"$state/slurmctld.log" 2>&1 3>&- &
    slurmd -D -N node >"$state/slurmd.log" 2>&1 3>&- &
    within 30 node_is_idle || { tail -n 20 "$state"/*.log && return 1; }
}

teardown_file() {
    scancel --name overfly || true
    for name in slurmd slurmctld munged; do
        if id=$(cat "$BATS_FILE_TMPDIR/$name.pid") && kill "$id"; then wait "$id" || true; fi
    done
}

# within SECONDS COMMAND...: waits for the command to succeed.
within() {
    local end=$((SECONDS + $1))
    until "${@:2}"; do
        [ $SECONDS -lt $end ] || return 1
        sleep 0.1
    done
}

node_is_idle() {
    [ "$(sinfo --noheader --format %t 2>/dev/null)" = idle ]
}

# processes_of JOB: the ids of the job's Overfly processes, as Slurm knows them.
processes_of() {
    local id
    for id in $(scontrol listpids "$(squeue --noheader --format %A --jobs "$1")" | awk 'NR > 1 { print $1 }'); do
        if [ "/proc/$id/exe" -ef "$OVERFLY" ]; then echo "$id"; fi
    done
}

queue_is_empty() {
    [ -z "$(squeue --noheader)" ]
}

# A flight that takes a few seconds, with JSON and spaces in its options.
OPTIONS=(--set 'steps=[{"orbit": 90, "frames": 299}]' --set 'terrain.crop={}' --set appearance.style=natural --size 320x200)

is_complete() {
    overfly render scene.json -o clean "${OPTIONS[@]}"
    diff -r clean 'the frames'
    [ "$(ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 film.mp4)" -eq 300 ]
}

@test "Slurm: a task that is killed and requeued carries on, and the video follows" {
    small_scene
    read -r array _ < <("$ROOT/docs/cluster/slurm.sh" 3 scene.json 'the frames' film.mp4 "${OPTIONS[@]}")
    within 30 test -e 'the frames/frame_000004.png'
    local task
    mapfile -t task < <(processes_of "${array}_1")
    [ ${#task[@]} -gt 0 ]
    kill -STOP "${task[@]}" # so that it cannot finish before Slurm acts
    scontrol requeue "${array}_1"
    kill -KILL "${task[@]}" || true
    within 60 scontrol update "JobId=${array}_1" StartTime=now
    within 240 queue_is_empty
    grep 'done already' "slurm-${array}_1.out"
    is_complete
}

@test "GNU parallel renders the shards and makes the video" {
    small_scene
    "$ROOT/docs/cluster/parallel.sh" 4 scene.json 'the frames' film.mp4 "${OPTIONS[@]}"
    is_complete
}
