#!/usr/bin/env bash
# Breaks the engine in one way at a time, through a build overlay, and expects a property test or the model to fail.
set -euo pipefail
source "$(dirname "$0")/lib.sh"
cd "$root/test"

suite=(./conformance -histories 1200)

# mutant DESCRIPTION FILE BEFORE AFTER [TESTS]
mutant() {
  local source
  source=$(<"$root/$2")
  [[ $source == *"$3"* ]] || { echo "$2 no longer holds: $3" >&2; exit 1; }
  printf '%s\n' "${source/"$3"/"$4"}" >"$scratch/mutant.go"
  printf '{"Replace": {"%s": "%s"}}' "$root/$2" "$scratch/mutant.go" >"$scratch/overlay.json"
  go test -overlay "$scratch/overlay.json" -vet off -run "${5:-PropertyNothing}" -failfast "${suite[@]}" >"$scratch/log" 2>&1 || true
  grep -q -- '--- FAIL: Test' "$scratch/log" || { cat "$scratch/log"; echo "NOT CAUGHT: $1" >&2; exit 1; }
  echo "caught: $1"
}

mutant "elements are paired by position" internal/align/pair.go \
  'p.pairEqual, p.pairFormed' 'p.zip, p.pairFormed'
mutant "the last elements are paired where others add some" internal/align/pair.go \
  'p.place(first).Mode != 0 || first.Value.Kind()' 'first.Value.Kind()'
mutant "ignored elements move to another parent" internal/align/pair.go \
  ' && !p.holdings(l).HasElements()' ''
mutant "a route is known by its gateway" internal/catalogue/services/ec2.yaml \
  '[destinationCIDRBlock, destinationIPv6CIDRBlock, destinationPrefixListID]' '[gatewayID, natGatewayID]'
mutant "an ACL entry has no direction" internal/catalogue/services/ec2.yaml \
  '[ruleNumber, egress]' '[ruleNumber]'
mutant "protocol 6 is not tcp" internal/convention/spelling.go \
  '"6": "tcp", ' ''
mutant "an empty Sid is a Sid" internal/convention/policy.go \
  'statementID: {EmptyIsAbsent: true}' 'statementID: {}' PropertyFormat
mutant "a statement goes with its ignored principals" internal/merge/unpaired.go \
  'held.HasElements() && !held.Enforced' 'held.Enforced && false'
mutant "the declared value is sent over an ignored one" internal/merge/walk.go \
  $'w.noteCeded(at, declared, live)\n\treturn takeLive(live)' 'return keepDeclared(declared)' PropertyPromises

# transition DESCRIPTION FILE BEFORE AFTER
transition() { mutant "$1" "internal/record/$2" "$3" "$4" TestHistories; }

transition "an edit is applied as soon as it is declared" step.go \
  'f.Pending = append(f.Pending, Version{Value: declared})' 'f.Applied = declared'
transition "an overtaken value is forgotten" step.go \
  'f.Pending = append(f.Pending, Version{Value: declared})' 'f.Pending = []Version{{Value: declared}}'
transition "a value that was sent cannot show once it is overtaken" step.go \
  'f.Pending[last].Until = now.Add(RecentTime)' 'f.Pending[last].Until = now'
transition "a new value inherits the trial of the last" step.go \
  'f.Trial = Trial{Created: f.Trial.Created, Nameless: f.Trial.Nameless}' ''
transition "a read of an unsynced resource counts" step.go \
  'e.Synced && next.read(e.Reading, now)' 'next.read(e.Reading, now)'
transition "a creation has landed with its Create" step.go \
  'f.Trial.Carried = true' 'f = Field{Applied: f.Declared()}'
transition "a refused Update counts as taken" update.go \
  $'\tif e.Outcome == Refused {' $'\tif e.Outcome == Refused {\n\t\te.Outcome = Taken\n\t} else if e.Outcome == Refused {'
transition "an Update without a write counts as taken" update.go \
  'case e.Outcome == Taken:' 'case true:'
transition "an Update of several fields is one for each alone" update.go \
  'update.Alone && update.Synced' 'update.Synced'
transition "an edit that AWS does not follow is learnt" read.go \
  'tried && t.Shifted.Has(e.Place)' 'tried'
transition "an edit has landed while AWS has the earlier value" read.go \
  $'case e.Steps || e.Live == Absent || e.isEarlier():\n\t\treturn false' $'case e.Steps:\n\t\treturn false\n\tcase tried:\n\t\treturn true'
transition "a step on the way is the edit" read.go \
  'case e.Steps || e.Live == Absent' 'case e.Live == Absent'
transition "a write-only value lands by an Update of several fields" update.go \
  't.Carried || update.Alone && f.Pending != nil' 't.Carried || f.Pending != nil'
transition "what a place held before is forgotten" read.go \
  'if marks != nil {' 'if false {'
transition "reads lag by ten seconds at most" record.go \
  'SettleTime = 65 * time.Second' 'SettleTime = 10 * time.Second'
transition "Synced is said over a pending edit" decide.go \
  'a.Unsynced = a.Unsynced || f.awaitsAWS(found)' ''

suite=(./kinds)

# kinds DESCRIPTION FILE BEFORE AFTER
kinds() { mutant "$1" "internal/$2" "$3" "$4" TestProperties; }

kinds "an element is known by its content, whatever its row says" align/identity.go \
  'id != "" || identity.Members == nil' 'id != "" && false'
kinds "members that exclude each other are sent together" merge/exclusive.go \
  'return theirs, declaredWins' 'return nil, declaredWins'
kinds "two elements are sent with one priority" merge/list.go \
  'at.Facts.Unique != nil &&' 'false &&'
kinds "others' elements go to the front" merge/order.go \
  'sent = append(sent, int32(j))' 'sent = slices.Insert(sent, 0, int32(j))'
kinds "a sensitive value is printed" merge/print.go \
  'case at.Hidden && (' 'case false && ('
kinds "the keys of a sensitive document are recorded" merge/conceal.go \
  'concealed = mapKeys(concealed, v, c.digest)' ''
