#!/usr/bin/env bash
# Runs a sweep on a real one-node Slurm, in a network namespace of its own, and compares it with a local one.
# Usage: slurm_test.sh DURANGO. Exit status 77 means that it was skipped.
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin

if [[ ${1-} != --inside ]]; then
    namespaces=(--net --pid --fork --kill-child --mount-proc)
    ((EUID == 0)) || namespaces+=(--map-root-user)
    if ! unshare "${namespaces[@]}" ip link add probe type veth 2>/dev/null; then
        echo "Skipped: this machine allows no network namespace with a veth."
        exit 77
    fi
    exec unshare "${namespaces[@]}" "$0" --inside "$@"
fi
durango=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Slurm resolves 127.0.0.1 only if some interface has another address.
ip link set lo up
ip link add slurm0 type veth peer name slurm1
ip address add 192.0.2.1/24 dev slurm0
ip link set slurm0 up

export SLURM_CONF=$scratch/slurm.conf
cat >"$SLURM_CONF" <<EOF
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
SlurmdParameters=config_overrides
MaxArraySize=10
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
NodeName=node NodeAddr=127.0.0.1 NodeHostname=$(hostname -s) CPUs=8
PartitionName=fast Nodes=node State=UP
EOF
mkdir state spool
slurmctld -D &>slurmctld.log &
slurmd -D -N node &>slurmd.log &
until [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; do
    ((SECONDS < 60)) || { cat ./*.log && exit 1; }
    sleep 0.2
done

# The names are what a job script must not take for commands.
scenario="it's \$(touch pwned) é.yaml"
cat >"$scenario" <<'EOF'
version: 1
vars: {note: plain}
resources: {data: {size: 256 KiB}}
streams: {gen0: [traffic: {resource: data, pattern: random}]}
EOF
sweep=("$durango" sweep "$scenario" --vary seed=1..4 --vary dram.channels=1..4*2 --vary "vars.note=a b,\`touch pwned\`")
"${sweep[@]}" --out local >/dev/null
"${sweep[@]}" --out "on 100% slurm" --slurm --sbatch=--partition=fast >/dev/null
cmp local/results.csv "on 100% slurm/results.csv"
[[ $(grep -c ,passed, local/results.csv) == 24 ]]
[[ $(squeue --noheader --states=all --format=%F | sort -u | wc -l) == 3 ]] # 24 points, in arrays of 10
[[ -z $(find . -name pwned) ]]

status=0
"${sweep[@]}" --out refused --slurm --sbatch=--partition=absent &>/dev/null || status=$?
((status == 2))
