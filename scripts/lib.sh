# Shared by the scripts that build from the last commit.
module=github.com/ack-ignore/ackignore
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT

# from_git REPOSITORY COMMAND... runs a command that takes the module from a local git repository.
from_git() {
  GOPRIVATE=$module GIT_CONFIG_COUNT=1 \
    GIT_CONFIG_KEY_0="url.file://$1.insteadOf" GIT_CONFIG_VALUE_0="https://$module" "${@:2}"
}

# from_archive FOLDER COMMAND... runs a command that takes the module from a module archive.
from_archive() {
  GOPROXY="file://$1,$(go env GOPROXY)" GONOSUMDB=$module "${@:2}"
}

# snapshot FOLDER makes a repository whose branch main is the last commit.
snapshot() {
  git clone --quiet --bare "$root" "$1"
  git -C "$1" update-ref refs/heads/main "$(git -C "$root" rev-parse HEAD)"
}

# archive REPOSITORY FOLDER writes main's module archive, laid out as a module proxy, and prints its
# version. The go command packs it, so its checksum is the one that a download from git has.
archive() {
  local cache=$scratch/modules versions=$2/$module/@v version
  (cd "$scratch" && GOMODCACHE=$cache from_git "$1" go mod download "$module@main")
  version=$(basename "$cache/cache/download/$module/@v/"*.zip .zip)
  mkdir -p "$versions"
  cp "$cache/cache/download/$module/@v/$version".{info,mod,zip} "$versions"
  cp "$versions/$version.info" "$2/$module/@latest"
  echo "$version" | tee "$versions/list"
}
