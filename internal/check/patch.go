package check

import (
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/ack-ignore/ackignore/internal/manifest"
	"github.com/ack-ignore/ackignore/internal/yamldoc"
)

// targetOf returns the target of a patch, as Kustomize, Flux and Argo CD write it.
func targetOf(m members, outer subject) subject {
	target, _ := yamldoc.Members(m["target"]) // What is no mapping gives no kind.
	s := subject{
		name:      strings.Join(strings.Fields("patch for "+scalar(target["kind"])+" "+scalar(target["name"])), " "),
		kind:      schema.GroupVersionKind{Group: scalar(target["group"]), Version: scalar(target["version"]), Kind: scalar(target["kind"])},
		namespace: scalar(target["namespace"]),
		targeted:  true,
		inKro:     outer.inKro,
	}
	if s.kind.Kind == "" {
		s.name = "patch"
	}
	return s
}

// checkPatchFiles checks the patches that a kustomization keeps in other files, wherever those are.
func (t *text) checkPatchFiles(kustomization members) {
	for _, key := range []string{"patches", "patchesJson6902", "patchesStrategicMerge"} {
		if kustomization[key] == nil {
			continue
		}
		for _, item := range kustomization[key].Content {
			name, s := yamldoc.Resolve(item), subject{}
			if m, err := yamldoc.Members(item); err == nil {
				if name = m["path"]; m["target"] != nil {
					s = targetOf(m, s)
				}
			}
			// patchesStrategicMerge takes a patch itself in the place of a name.
			if scalar(name) != "" && !strings.ContainsAny(name.Value, ":\n") {
				t.checkPatchFile(name, s)
			}
		}
	}
}

func (t *text) checkPatchFile(name *yaml.Node, s subject) {
	path := filepath.Join(filepath.Dir(t.path), name.Value)
	if data, err := manifest.ReadFile(path, t.Stdin); err != nil {
		t.reportAt(s, name, "not checked: %v", err)
	} else if resolved := manifest.Resolved(path); s.targeted || !t.done[resolved] {
		t.done[resolved] = true
		t.newText(path).check(data, s)
	}
}

func isOperation(m members) bool {
	return m["path"] != nil && slices.Contains([]string{"add", "replace", "copy", "move", "remove", "test"}, scalar(m["op"]))
}

var pointerUnescaper = strings.NewReplacer("~1", "/", "~0", "~")

// searchOperation searches one operation of a JSON patch as if its value stood at its path.
func (t *text) searchOperation(m members, s subject) {
	op, pointer := scalar(m["op"]), scalar(m["path"])
	if op == "remove" || op == "test" {
		return
	}
	steps, at := strings.Split(strings.TrimPrefix(pointer, "/"), "/"), atTop
	for _, step := range steps[:len(steps)-1] {
		at = at.below(step)
	}
	last := pointerUnescaper.Replace(steps[len(steps)-1])
	switch meant := mentionedKey(pointer); {
	case meant != "" && mentionedKey(last) == "":
		t.reportAt(s, m["path"], "in a JSON patch the / of a key is ~1; did you mean /metadata/annotations/%s?", strings.Replace(meant, "/", "~1", 1))
	case meant != "" && (m["value"] == nil || op == "copy" || op == "move"):
		t.reportAt(s, m["path"], "not checked: the operation gives %s no value of its own; %s", meant, renderFirst)
	case m["value"] == nil:
	case pointer == "":
		t.search(m["value"], atTop, s, false)
	default:
		t.searchMapping(members{last: m["value"]}, at, s, false)
	}
}
