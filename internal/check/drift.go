package check

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/ack-ignore/ackignore/internal/suggest"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

// driftPath is what ACK's runtime accepts. It checks no more than that.
var driftPath = regexp.MustCompile(`^[A-Za-z]\w*(\.[A-Za-z]\w*)*$`)

// driftFaults checks the paths of ACK's own annotation. The runtime follows them through objects and
// maps only, and copies the live value only where the letter case is exact.
func driftFaults(example any, paths string) (faults []string) {
	for path := range strings.SplitSeq(paths, ",") {
		switch path = strings.TrimSpace(path); {
		case path == "":
		case !driftPath.MatchString(path):
			faults = append(faults, fmt.Sprintf("ACK refuses %q: it takes plain dotted paths, separated by commas; for more, use %s", path, ignore.Annotation))
		default:
			if fault := followDriftPath(reflect.TypeOf(example), strings.Split(path, ".")); fault != "" {
				faults = append(faults, fmt.Sprintf("path `%s`: %s", path, fault))
			}
		}
	}
	return faults
}

func followDriftPath(t reflect.Type, steps []string) (fault string) {
	if !strings.EqualFold(steps[0], "spec") {
		return "a path starts with spec"
	}
	for i, step := range steps {
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		above := strings.Join(steps[:i], ".")
		switch t.Kind() {
		case reflect.Interface:
			return ""
		case reflect.Map:
			t = t.Elem()
		case reflect.Slice:
			return fmt.Sprintf("%s is a list, which ACK's annotation cannot enter; use %s", above, ignore.Annotation)
		case reflect.Struct:
			types, names := fieldsOf(t)
			if t = types[step]; t != nil {
				continue
			}
			fault = fmt.Sprintf("there is no field `%s`", step)
			if near, ok := suggest.Nearest(step, names); ok {
				steps[i] = near
				fault += fmt.Sprintf("; did you mean %s?", strings.Join(steps, "."))
			}
			return fault
		default:
			return above + " has no fields"
		}
	}
	return ""
}

func fieldsOf(t reflect.Type) (types map[string]reflect.Type, names []string) {
	types = map[string]reflect.Type{}
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		types[name], names = field.Type, append(names, name)
	}
	return types, names
}
