#!/usr/bin/env bash
# Runs carom as a Slurm job array, waits for it, merges the shards, and exits as carom does.
#
#   slurm-array.sh SHARDS FOLDER [OPTION OF carom run...]
#
# Every node must see FOLDER, the current folder and carom. sbatch takes the partition, the account and the
# time limit from SBATCH_PARTITION, SBATCH_ACCOUNT and SBATCH_TIMELIMIT. CORES sets the cores of each shard.
set -euo pipefail

if [[ ${1:-} == --task ]]; then
  # Status 1 means findings, which is no failure of the task: the merge reports them.
  carom run --shard "$SLURM_ARRAY_TASK_ID/$2" --out "$3/$SLURM_ARRAY_TASK_ID" \
    --jobs "${SLURM_CPUS_PER_TASK:-1}" "${@:4}" || (($? == 1))
  exit
fi

shards=${1:?give the number of shards}
folder=${2:?give a folder for the results}
mkdir -p "$folder"
# A new folder each time, so that a shard that never ran can't be taken from an earlier run.
parts=$(mktemp -d "$folder/shards-XXXXXX")

if ! sbatch --wait --job-name carom --array "1-$shards" --cpus-per-task "${CORES:-1}" \
  --output "$parts/%a.log" "$0" --task "$shards" "$parts" "${@:3}"; then
  echo "A shard could not be run; see the logs in $parts" >&2
  exit 3
fi
carom merge "$parts"/*/ --out "$folder" --junit "$folder/junit.xml"
