package convention

import (
	"slices"
	"strings"

	"github.com/ack-ignore/ackignore/internal/catalogue"
	"github.com/ack-ignore/ackignore/internal/value"
)

// each is the step into every element or entry.
const each = "[*]"

// OfKind returns the facts of a spec, with the catalogue's rows for its kind. A row whose path the type lacks is
// for another version of the controller.
func OfKind(spec *value.Shape, kind *catalogue.Kind) *Facts {
	facts := Of(spec)
	for path, row := range kind.Fields {
		steps := strings.Split(strings.ReplaceAll(path, each, "."+each), ".")
		if changed, found := facts.with(spec, steps[1:], row); found {
			facts = changed
		}
	}
	return facts
}

// with copies the facts along the path, because places of one type share theirs.
func (f *Facts) with(shape *value.Shape, steps []string, row catalogue.Row) (_ *Facts, found bool) {
	own := *f
	own.HoldsWithheld = own.HoldsWithheld || row.Withheld && len(steps) > 0
	own.HoldsSensitive = own.HoldsSensitive || row.Sensitive
	if len(steps) == 0 {
		own.Row = row
		return &own, true
	}
	if steps[0] == each {
		if shape.Element == nil {
			return nil, false
		}
		own.elements, found = f.Element().with(shape.Element, steps[1:], row)
		return &own, found
	}
	k, found := shape.Find(steps[0])
	if !found {
		return nil, false
	}
	if row.MadeUp && len(steps) == 1 {
		own.MadeUpMembers = append(slices.Clip(own.MadeUpMembers), k)
	}
	own.fields = slices.Clone(f.fields)
	own.fields[k.Field.Number], found = f.Member(k).with(k.Field.Shape, steps[1:], row)
	return &own, found
}
