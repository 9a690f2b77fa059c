// Package catalogue holds what is true of each ACK kind, as data: one file a service, by kind and path.
package catalogue

import (
	"embed"
	"reflect"
	"regexp"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/yaml"
)

// Kind is the rows of one kind.
type Kind struct {
	// Costly is true if each Update makes a new revision or a deployment, so that no form is worth a daily test.
	Costly bool `json:"costly"`
	// Fields holds the rows by path, in which [*] stands for each element or entry.
	Fields map[string]Row `json:"fields"`
}

// Row is what is true of one place.
type Row struct {
	// Withheld is true of a reference to a Secret that each Update would send again.
	Withheld bool `json:"withheld"`
	// Sensitive is true of a value, and of all beneath it, that is never printed and is recorded as a digest.
	Sensitive bool `json:"sensitive"`
	// Steps is true of a value that moves towards the declared one in steps.
	Steps bool `json:"steps"`
	// Grows is true of a size that never shrinks.
	Grows bool `json:"grows"`
	// MadeUp is true of a member of an element that AWS makes up where it is not given.
	MadeUp bool `json:"madeUp"`
	// WrongComparison is true of a field in which the controller finds a difference though there is none.
	WrongComparison bool `json:"wrongComparison"`
}

const groupSuffix = ".services.k8s.aws"

var (
	//go:embed services/*.yaml
	files embed.FS
	// services holds each file that has been read, so that a controller pays for its own service alone.
	services sync.Map // string to map[string]*Kind
	byType   sync.Map // reflect.Type to *Kind

	generatedPackage = regexp.MustCompile(`/(\w+)-controller/apis/`)
	unknown          = &Kind{}
)

// Name says which kind a Go type is. A type from a generated controller's API package needs no such call.
func Name(object reflect.Type, kind schema.GroupKind) {
	byType.Store(object, lookUp(strings.TrimSuffix(kind.Group, groupSuffix), kind.Kind))
}

// For returns the rows for a pointer to a kind's Go type. A kind that the catalogue does not know has none.
func For(object reflect.Type) *Kind {
	if rows, found := byType.Load(object); found {
		return rows.(*Kind)
	}
	if object == nil || object.Kind() != reflect.Pointer {
		return unknown
	}
	rows := unknown
	if service := generatedPackage.FindStringSubmatch(object.Elem().PkgPath()); service != nil {
		rows = lookUp(service[1], object.Elem().Name())
	}
	byType.LoadOrStore(object, rows)
	return rows
}

func lookUp(service, kind string) *Kind {
	kinds, found := services.Load(service)
	if !found {
		kinds, _ = services.LoadOrStore(service, load(service))
	}
	if rows := kinds.(map[string]*Kind)[kind]; rows != nil {
		return rows
	}
	return unknown
}

func load(service string) (kinds map[string]*Kind) {
	text, _ := files.ReadFile("services/" + service + ".yaml") // A service without a file has no rows.
	utilruntime.Must(yaml.UnmarshalStrict(text, &kinds))       // A test reads every file.
	return kinds
}
