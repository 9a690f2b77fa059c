// Package crd turns CustomResourceDefinitions, from files or a cluster, into Go types.
package crd

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/ack-ignore/ackignore/internal/catalogue"
	"github.com/ack-ignore/ackignore/internal/manifest"
	"github.com/ack-ignore/ackignore/internal/rulefile"
)

// Catalog holds a type for each kind. Each type has the member spec, and of the status only the ID by which
// a security group knows a grant to itself.
type Catalog struct {
	types map[schema.GroupVersionKind]reflect.Type
	// cluster is nil for a catalog from files.
	cluster *cluster
}

// Open reads the CRDs in files and folders. Without any, it asks the current cluster when first needed.
func Open(paths []string, stdin io.Reader) (*Catalog, error) {
	c := &Catalog{types: map[schema.GroupVersionKind]reflect.Type{}}
	if len(paths) == 0 {
		c.cluster = &cluster{}
	}
	for _, path := range paths {
		files, err := manifest.Files(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if err := c.addFile(file, stdin); err != nil {
				return nil, err
			}
		}
	}
	return c, nil
}

func (c *Catalog) addFile(path string, stdin io.Reader) error {
	objects, err := manifest.Load(path, stdin)
	if err != nil {
		return err
	}
	for _, o := range objects {
		if o.Kind().Kind != "CustomResourceDefinition" {
			continue
		}
		encoded, err := o.JSON()
		if err == nil {
			err = c.add(encoded)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", manifest.Name(path), o.Node.Line, err)
		}
	}
	return nil
}

func (c *Catalog) add(encoded []byte) error {
	var definition apiextensionsv1.CustomResourceDefinition
	if err := json.Unmarshal(encoded, &definition); err != nil {
		return err
	}
	for _, version := range definition.Spec.Versions {
		if version.Schema != nil && version.Schema.OpenAPIV3Schema != nil {
			kind := schema.GroupVersionKind{Group: definition.Spec.Group, Version: version.Name, Kind: definition.Spec.Names.Kind}
			c.types[kind] = objectOf(kind.GroupKind(), version.Schema.OpenAPIV3Schema.Properties["spec"])
		}
	}
	return nil
}

// New returns a pointer to a new value of the kind, or nil if its CRD is missing.
func (c *Catalog) New(ctx context.Context, kind schema.GroupVersionKind) (any, error) {
	if c.types[kind] == nil {
		if err := c.cluster.fetch(ctx, func(group string) bool { return group == kind.Group }, c.add); err != nil || c.types[kind] == nil {
			return nil, err
		}
	}
	return reflect.New(c.types[kind].Elem()).Interface(), nil
}

// ACKKinds returns the kinds of all ACK services, for a rule file.
func (c *Catalog) ACKKinds(ctx context.Context) (kinds []rulefile.Kind, err error) {
	isACK := func(group string) bool { return strings.HasSuffix(group, catalogue.GroupSuffix) }
	if err := c.cluster.fetch(ctx, isACK, c.add); err != nil {
		return nil, err
	}
	for _, kind := range slices.SortedFunc(maps.Keys(c.types), func(a, b schema.GroupVersionKind) int { return cmp.Compare(a.String(), b.String()) }) {
		if isACK(kind.Group) {
			kinds = append(kinds, rulefile.Kind{GroupKind: kind.GroupKind(), Example: reflect.New(c.types[kind].Elem()).Interface()})
		}
	}
	return kinds, nil
}

// Missing says that a kind's CRD was not found, and where it was looked for.
func (c *Catalog) Missing(kind schema.GroupVersionKind) string {
	where := "under --crds"
	if c.cluster != nil {
		where = "in the cluster"
	}
	return fmt.Sprintf("there is no CRD for kind %q of apiVersion %q %s", kind.Kind, kind.GroupVersion(), where)
}
