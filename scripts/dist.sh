#!/usr/bin/env bash
set -euo pipefail
source "$(dirname "$0")/lib.sh"
dist=$root/dist
rm -rf "$dist"
snapshot "$scratch/repository"
version=$(archive "$scratch/repository" "$dist/modules")

# Building the archive's command, from a module that requires it, stamps the binary with its version.
mkdir "$scratch/build" && cd "$scratch/build"
go mod init build 2>/dev/null
from_archive "$dist/modules" go get "$module/cmd/ackignore@$version" 2>/dev/null
for platform in ${PLATFORMS:-linux/amd64 linux/arm64 darwin/arm64 windows/amd64}; do
  export GOOS=${platform%/*} GOARCH=${platform#*/}
  CGO_ENABLED=0 go build -trimpath -ldflags=-s -o "$dist/ackignore-$GOOS-$GOARCH$(go env GOEXE)" "$module/cmd/ackignore"
done
echo "Built $version in $dist"
