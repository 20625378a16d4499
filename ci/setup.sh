# shellcheck shell=bash
# Sourced by the scripts here. It moves to the top of the checkout, and installs packages on request.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

step() { printf '\n== %s\n' "$*" >&2; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs whatever is missing from these groups of ci/packages.txt.
need_packages() {
  local group package missing=() wanted=()
  for group in "$@"; do
    mapfile -t -O "${#wanted[@]}" wanted < <(awk -v group="$group" \
      '$1 == group { for (i = 2; i <= NF; i++) print $i }' ci/packages.txt)
  done
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt-get here. carom needs your system's equivalents of: ${wanted[*]}" >&2
    return
  fi
  for package in "${wanted[@]}"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  step "Installing missing packages: ${missing[*]}"
  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    echo "Run this as root, and then try again: apt-get install ${missing[*]}" >&2
    exit 3
  fi
  as_root apt-get update -qq || echo "Some package lists could not be updated; trying those that were." >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]; }

# Installs the pinned npm packages of a folder, unless that has been done since they last changed.
need_node_modules() {
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] && return
  step "Installing npm packages in $1"
  npm ci --prefix "$1" --engine-strict --ignore-scripts --no-audit --no-fund --loglevel error
}

# Configures a preset and builds it. Further arguments go to `cmake --build`.
build() {
  local preset=$1
  shift
  step "Building the preset $preset"
  cmake --preset "$preset" --log-level NOTICE >/dev/null
  cmake --build --preset "$preset" --parallel "$(nproc)" "$@"
}
