package ignore

import (
	"maps"
	"reflect"
)

// The members of an IAM policy that need care.
const (
	policyStatements  = "Statement"
	policyStatementID = "Sid"
)

// policyEnvelope are the members of a policy that mean nothing without its statements.
var policyEnvelope = []string{"Version", "Id"}

// walkDocument walks the JSON that two strings hold.
func (w *walker) walkDocument(p place, declared, live reflect.Value) outcome {
	if equal(p.shape, declared, live) {
		return unchanged(declared, live)
	}
	reader := jsonReader{}
	read := func(side string, v reflect.Value) reflect.Value {
		if !v.IsValid() {
			return absent
		}
		document, err := reader.read(text(v))
		if err != nil {
			w.fail(p, "the %s document %w", side, err)
		}
		return document
	}
	declaredDocument, liveDocument := read("declared", declared), read("live", live)
	if w.err != nil {
		return unchanged(declared, live)
	}

	w.findings.enterDocument()
	start := w.findings.mark()
	inside := w.walk(place{shape: dynamicShape, node: p.node.document}, declaredDocument, liveDocument)
	if inside.declared.changed {
		inside.declared.value = completePolicy(inside.declared.value, declaredDocument, liveDocument)
	}
	agrees := inside.agrees(dynamicShape)
	if agrees {
		w.findings.dropUncovered(start)
	}
	w.findings.leave()

	render := func(document side, original reflect.Value) side {
		switch {
		case !document.changed:
			return side{value: original}
		case !document.value.IsValid():
			return side{changed: true}
		}
		rendered := p.shape.clone(absent)
		rendered.SetString(reader.write(document.value.Interface()))
		return side{p.shape.wrap(rendered), true}
	}
	// Equal documents get one text, since many controllers compare them as strings.
	switch {
	case agrees && !inside.live.changed:
		return w.giveWay(declared, live)
	case agrees:
		sent := render(inside.declared, declared)
		return outcome{sent, side{sent.value, true}}
	}
	return outcome{render(inside.declared, declared), render(inside.live, live)}
}

// completePolicy keeps a merged IAM policy valid. One left without statements is no policy, and one
// that exists only for others' statements keeps their language version.
func completePolicy(merged, declared, live reflect.Value) reflect.Value {
	asObject := func(v reflect.Value) (object map[string]any) {
		if v.IsValid() {
			object, _ = v.Interface().(map[string]any)
		}
		return object
	}
	policy := maps.Clone(asObject(merged))
	statements, isList := policy[policyStatements].([]any)
	hasStatements := policy[policyStatements] != nil && (!isList || len(statements) > 0)
	switch {
	case hasStatements && !declared.IsValid():
		for _, name := range policyEnvelope {
			if value, ok := asObject(live)[name]; ok {
				policy[name] = value
			}
		}
		return reflect.ValueOf(policy)
	case !hasStatements && asObject(declared)[policyStatements] != nil && !equal(dynamicShape, merged, live):
		for _, name := range policyEnvelope {
			delete(policy, name)
		}
		if delete(policy, policyStatements); len(policy) == 0 {
			return absent
		}
	}
	return merged
}
