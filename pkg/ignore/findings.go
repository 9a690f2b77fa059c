package ignore

import (
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Difference is one place where a declared and a live value differ.
type Difference struct {
	// Path is written as a rule would name the place.
	Path string
	// Declared and Live are nil where the value is absent.
	Declared, Live any
	// Rules cover the difference. Without any it is drift.
	Rules []string
}

// findings records what a walk meets. A nil one records nothing.
type findings struct {
	// all asks for every difference, with its path and values. Otherwise only ceded lists them.
	all         bool
	path        []string
	differences []Difference
	// ceded holds the nodes whose bare or undeclared rules cover something that differs.
	ceded []*node
}

// position is a moment of the walk, to which a second try goes back.
type position struct{ differences, ceded int }

func (f *findings) wantsAll() bool { return f != nil && f.all }

func (f *findings) mark() position {
	if f == nil {
		return position{}
	}
	return position{len(f.differences), len(f.ceded)}
}

func (f *findings) rewind(to position) {
	if f != nil {
		f.differences, f.ceded = f.differences[:to.differences], f.ceded[:to.ceded]
	}
}

var plainKey = regexp.MustCompile(`^[\w:/-]+$`)

func (f *findings) enter(h hop) {
	switch {
	case !f.wantsAll():
	case h.field != nil || plainKey.MatchString(h.key):
		f.path = append(f.path, "."+accessor{h}.String())
	default:
		f.path = append(f.path, "["+strconv.Quote(h.key)+"]")
	}
}

func (f *findings) enterDocument() {
	if f.wantsAll() {
		f.path = append(f.path, ".@json")
	}
}

func (f *findings) enterElement(s *shape, declared, live reflect.Value) {
	if !f.wantsAll() {
		return
	}
	v := declared
	if !v.IsValid() {
		v = live
	}
	f.path = append(f.path, "["+selectorOf(s.of(v), v)+"]")
}

func selectorOf(s *shape, v reflect.Value) string {
	if v.IsValid() && s.kind == leafKind {
		return strconv.Quote(text(v))
	}
	for _, member := range identifyingMembers(s, v) {
		if inner, value := member.from(s, v); value.IsValid() && inner.of(value).kind == leafKind {
			if plainKey.MatchString(text(value)) {
				return member.String() + "=" + text(value)
			}
			return member.String() + "=" + strconv.Quote(text(value))
		}
	}
	return "*"
}

func (f *findings) leave() {
	if f.wantsAll() {
		f.path = f.path[:len(f.path)-1]
	}
}

// addCeded records a difference under a bare or undeclared rule of node by. One of form alone, such
// as tags in another order, is no other writer's doing and stays out of ceded.
func (f *findings) addCeded(w *walker, p place, by *node, declared, live reflect.Value) {
	if f == nil {
		return
	}
	f.addSame(ceding, declared, live, by)
	if slices.Contains(f.ceded, by) {
		return
	}
	h := w.loosely()
	h.anyFormat = true
	resized := p.shape.kind == listKind && p.node.below == 0 && !p.node.has(spelling) && size(declared) != size(live)
	if resized || h.inside(p.shape, p.node, p.zero != nil, declared) != h.inside(p.shape, p.node, p.zero != nil, live) {
		f.ceded = append(f.ceded, by)
	}
}

func (f *findings) drifted() []string {
	if f == nil {
		return nil
	}
	return ruleTexts(ceding, f.ceded)
}

// addSame records a difference that the nodes' rules of these forms cover.
func (f *findings) addSame(forms form, declared, live reflect.Value, by ...*node) {
	if !f.wantsAll() {
		return
	}
	if rules := ruleTexts(forms, by); len(rules) > 0 {
		f.add(declared, live, rules)
	}
}

// addUncovered records that a place still differs, unless something beneath it has said so.
func (f *findings) addUncovered(since position, s *shape, out outcome) {
	if f.wantsAll() && !slices.ContainsFunc(f.differences[since.differences:], isUncovered) && !out.agrees(s) {
		f.add(out.declared.value, out.live.value, nil)
	}
}

func (f *findings) dropUncovered(since position) {
	if f != nil {
		kept := slices.DeleteFunc(f.differences[since.differences:], isUncovered)
		f.differences = f.differences[:since.differences+len(kept)]
	}
}

func isUncovered(d Difference) bool { return len(d.Rules) == 0 }

func (f *findings) add(declared, live reflect.Value, rules []string) {
	export := func(v reflect.Value) any {
		if !v.IsValid() {
			return nil
		}
		return reflect.Indirect(v).Interface()
	}
	f.differences = append(f.differences, Difference{"spec" + strings.Join(f.path, ""), export(declared), export(live), rules})
}

// ruleTexts lists the nodes' rules of these forms, sorted and each once.
func ruleTexts(forms form, nodes []*node) (texts []string) {
	for _, n := range nodes {
		if n == nil {
			continue
		}
		for _, rule := range n.rules {
			if rule.form&forms != 0 {
				texts = append(texts, rule.shown)
			}
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}
