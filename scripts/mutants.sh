#!/usr/bin/env bash
# Breaks the engine in one way at a time, through a build overlay, and expects a property test to fail.
set -euo pipefail
source "$(dirname "$0")/lib.sh"
cd "$root/test"

# mutant DESCRIPTION FILE BEFORE AFTER [TESTS]
mutant() {
  local source
  source=$(<"$root/$2")
  [[ $source == *"$3"* ]] || { echo "$2 no longer holds: $3" >&2; exit 1; }
  printf '%s\n' "${source/"$3"/"$4"}" >"$scratch/mutant.go"
  printf '{"Replace": {"%s": "%s"}}' "$root/$2" "$scratch/mutant.go" >"$scratch/overlay.json"
  go test -overlay "$scratch/overlay.json" -vet off -run "Property${5:-Nothing}" -failfast ./conformance >"$scratch/log" 2>&1 || true
  grep -q -- '--- FAIL: TestProperty' "$scratch/log" || { cat "$scratch/log"; echo "NOT CAUGHT: $1" >&2; exit 1; }
  echo "caught: $1"
}

mutant "elements are paired by position" internal/align/pair.go \
  'p.pairEqual, p.pairOtherNames' 'p.zip, p.pairOtherNames'
mutant "the last elements are paired where others add some" internal/align/pair.go \
  'p.place(first).Mode != 0 || first.Value.Kind()' 'first.Value.Kind()'
mutant "ignored elements move to another parent" internal/align/pair.go \
  ' && !p.holdings(l).HasElements()' ''
mutant "a route is known by its gateway" internal/convention/ec2.go \
  'f.identify(route, destinations)' 'f.identify(route, "gatewayID natGatewayID")'
mutant "an ACL entry has no direction" internal/convention/ec2.go \
  'f.identify(entry, "ruleNumber egress")' 'f.identify(entry, "ruleNumber")'
mutant "protocol 6 is not tcp" internal/convention/ec2.go \
  '"6": "tcp", ' ''
mutant "an empty Sid is a Sid" internal/convention/policy.go \
  'statementID: {EmptyIsAbsent: true}' 'statementID: {}' Format
mutant "a statement goes with its ignored principals" internal/merge/unpaired.go \
  'held.HasElements() && !held.Enforced' 'false'
mutant "the declared value is sent over an ignored one" internal/merge/walk.go \
  $'w.noteCeded(at, declared, live)\n\treturn takeLive(live)' 'return keepDeclared(declared)' Promises
mutant "the record owns nothing" internal/record/record.go \
  'found && e.role != adopted' 'found && e.role != adopted && false'
mutant "the record owns everything" internal/record/record.go \
  'found && e.role != adopted' 'found && e.role != adopted || r != nil'
