#!/usr/bin/env bash
# Usage: conda-install.sh FOLDER PACKAGE...
set -euo pipefail
folder=$1
shift
conda=$(command -v micromamba || command -v mamba || command -v conda) || {
  echo "Installing $* needs micromamba, mamba or conda. Or set E2E_BIN, CHARTS_BIN and LINTER to programs of your own." >&2
  exit 1
}
# Half an installation would pass for a whole one next time.
trap 'rm -rf "$folder"' ERR
"$conda" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@"
