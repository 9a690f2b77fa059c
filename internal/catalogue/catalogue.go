// Package catalogue holds what is true of each ACK kind, as data: one file a service, by kind and path.
package catalogue

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/yaml"
)

// GroupSuffix follows a service's name in its API group.
const GroupSuffix = ".services.k8s.aws"

// Kind is what is known of one kind.
type Kind struct {
	// Service and Name are empty for a kind that the catalogue does not know.
	Service string `json:"-"`
	Name    string `json:"-"`
	// Costly is true if each Update makes a new revision or a deployment, so that no form is worth a daily test.
	Costly bool `json:"costly"`
	// NeedsAll is true if an Update needs every member, also those that AWS has filled in.
	NeedsAll bool `json:"needsAll"`
	// Fields is as the file has it. Places has the types written out.
	Fields rows `json:"fields"`

	types map[string]rows
}

// rows holds each row by its path. They stay JSON, so that two rows for one place can be read into one.
type rows map[string]json.RawMessage

type file struct {
	Types map[string]rows  `json:"types"`
	Kinds map[string]*Kind `json:"kinds"`
}

var (
	//go:embed types.yaml services/*.yaml
	files embed.FS
	// services holds each file that has been read, so that a controller pays for its own service alone.
	services sync.Map // string to map[string]*Kind
	byType   sync.Map // reflect.Type to *Kind

	sharedTypes = sync.OnceValue(func() (types map[string]rows) {
		read("types.yaml", &types)
		return types
	})

	generatedPackage = regexp.MustCompile(`/(\w+)-controller/apis/`)
	unknown          = &Kind{}
)

// Name says which kind a Go type is. A type from a generated controller's API package needs no such call.
func Name(object reflect.Type, kind schema.GroupKind) {
	byType.Store(object, lookUp(strings.TrimSuffix(kind.Group, GroupSuffix), kind.Kind))
}

// For returns the kind of a pointer to its Go type, or to that of its spec. One that is not known has no rows.
func For(object reflect.Type) *Kind {
	if kind, found := byType.Load(object); found {
		return kind.(*Kind)
	}
	if object == nil || object.Kind() != reflect.Pointer {
		return unknown
	}
	kind := unknown
	if service := generatedPackage.FindStringSubmatch(object.Elem().PkgPath()); service != nil {
		kind = lookUp(service[1], strings.TrimSuffix(object.Elem().Name(), "Spec"))
	}
	byType.LoadOrStore(object, kind)
	return kind
}

// Kinds returns every kind, by service and name. It reads every file.
func Kinds() (all []*Kind) {
	entries, _ := fs.ReadDir(files, "services") // The folder is embedded.
	for _, entry := range entries {
		kinds := kindsOf(strings.TrimSuffix(entry.Name(), ".yaml"))
		for _, name := range slices.Sorted(maps.Keys(kinds)) {
			all = append(all, kinds[name])
		}
	}
	return all
}

func (k *Kind) String() string { return k.Service + "/" + k.Name }

func lookUp(service, name string) *Kind {
	if kind := kindsOf(service)[name]; kind != nil {
		return kind
	}
	return unknown
}

func kindsOf(service string) map[string]*Kind {
	kinds, found := services.Load(service)
	if !found {
		kinds, _ = services.LoadOrStore(service, load(service))
	}
	return kinds.(map[string]*Kind)
}

func load(service string) map[string]*Kind {
	var f file
	read("services/"+service+".yaml", &f)
	types := maps.Clone(sharedTypes())
	maps.Copy(types, f.Types)
	for name, kind := range f.Kinds {
		kind.Service, kind.Name, kind.types = service, name, types
	}
	return f.Kinds
}

func read(name string, into any) {
	text, _ := files.ReadFile(name) // A service without a file has no rows.
	must(name, yaml.UnmarshalStrict(text, into))
}

// must is for faults in the embedded files, of which a test reads every row.
func must(where string, err error) {
	if err != nil {
		utilruntime.Must(fmt.Errorf("the catalogue, at %s: %w", where, err))
	}
}
