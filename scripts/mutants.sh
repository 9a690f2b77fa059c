#!/usr/bin/env bash
# Breaks the merge in one way at a time, through a build overlay, and expects a property test to fail.
set -euo pipefail
source "$(dirname "$0")/lib.sh"
cd "$root/examples"

# mutant DESCRIPTION FILE BEFORE AFTER
mutant() {
  local source
  source=$(<"$root/$2")
  [[ $source == *"$3"* ]] || { echo "$2 no longer holds: $3" >&2; exit 1; }
  printf '%s\n' "${source/"$3"/"$4"}" >"$scratch/mutant.go"
  printf '{"Replace": {"%s": "%s"}}' "$root/$2" "$scratch/mutant.go" >"$scratch/overlay.json"
  go test -overlay "$scratch/overlay.json" -vet off -run Property -failfast ./conformance >"$scratch/log" 2>&1 || true
  grep -q -- '--- FAIL: TestProperty' "$scratch/log" || { cat "$scratch/log"; echo "NOT CAUGHT: $1" >&2; exit 1; }
  echo "caught: $1"
}

mutant "the declared value is sent over an ignored one" pkg/ignore/walk.go \
  'return outcome{side{live, true}, side{value: live}}' 'return keepDeclared(declared)'
mutant "elements are paired by position" pkg/ignore/pair.go \
  'p.pairWithin(all)' 'p.zip(all)'
mutant "a rule hides its siblings" pkg/ignore/settle.go \
  '	n := p.node' '	n := p.node; if n.below&formBare != 0 && p.inList { return w.giveWay(declared, live), true }'
mutant "the merge writes into its input" pkg/ignore/members.go \
  'e.copied = s.clone(e.original)' 'if e.copied = reflect.Indirect(e.original); !e.copied.CanAddr() { e.copied = s.clone(e.original) }'
mutant "live values are stored in the spec" pkg/ignore/rules.go \
  'return merged.Live, merged.Changed' 'return answer, merged.Changed'
mutant "only the last rule counts" pkg/ignore/compile.go \
  'p.root = union(p.root, b.chain())' 'p.root = b.chain()'
mutant "foreign elements are dropped" pkg/ignore/list.go \
  'b.lent, a.value = a.value, absent' 'a.value = absent'
