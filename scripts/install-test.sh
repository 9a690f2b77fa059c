#!/usr/bin/env bash
# Installs the library and the command in both ways that docs/install.md gives, outside the checkout.
set -euo pipefail
source "$(dirname "$0")/lib.sh"
controller=github.com/aws-controllers-k8s/iam-controller

requirements() { grep -oE '[^[:space:]]+ v[0-9][^[:space:]]*' go.mod | sort; }

# try NAME VERSION FROM... installs by way of the command FROM.
try() {
  echo "== $1"
  mkdir "$scratch/$1" && cd "$scratch/$1"
  go mod init consumer 2>/dev/null
  go get "$controller/pkg/resource/role@v1.13.0" github.com/aws-controllers-k8s/runtime@v0.69.0 2>/dev/null
  requirements >before

  cp "$root/scripts/testdata/consumer.go" .
  "${@:3}" go get "$module/pkg/selective@$2" 2>log || { cat log >&2; exit 1; }
  if requirements | comm -13 - before | grep .; then
    echo "Adding the library changed those requirements of a controller." >&2
    exit 1
  fi
  diff <(echo "sent: description theirs, session 7200") <(go run . --feature-gates SelectiveReconciliation=true)

  GOBIN=$PWD "${@:3}" go install "$module/cmd/ackignore@$2"
  ./ackignore --version | grep 'version v'
  ./ackignore check --crds "$(go list -m -f '{{.Dir}}' "$controller")/config/crd/bases" "$root/examples/manifests/role.yaml"
}

snapshot "$scratch/repository"
try git main from_git "$scratch/repository"

# A version of its own keeps the module cache from answering in the archive's place.
git -C "$scratch/repository" tag "v0.999.$(date +%s)" main
version=$(archive "$scratch/repository" "$scratch/proxy")
try archive "$version" from_archive "$scratch/proxy"
