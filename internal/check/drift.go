package check

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/ack-ignore/ackignore/internal/suggest"
	"github.com/ack-ignore/ackignore/internal/value"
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
			if fault := followDriftPath(value.Of(example).Shape(), strings.Split(path, ".")); fault != "" {
				faults = append(faults, fmt.Sprintf("path `%s`: %s", path, fault))
			}
		}
	}
	return faults
}

func followDriftPath(in *value.Shape, steps []string) (fault string) {
	if !strings.EqualFold(steps[0], "spec") {
		return "a path starts with spec"
	}
	for i, step := range steps {
		above := strings.Join(steps[:i], ".")
		switch in.Kind {
		case value.Any:
			return ""
		case value.Map:
			in = in.Element
		case value.List:
			return fmt.Sprintf("%s is a list, which ACK's annotation cannot enter; use %s", above, ignore.Annotation)
		case value.Struct:
			if k, found := in.Find(step); found && k.Name == step {
				in = k.Field.Shape
				continue
			}
			fault = fmt.Sprintf("there is no field `%s`", step)
			if near, ok := suggest.Nearest(step, in.Names()); ok {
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
