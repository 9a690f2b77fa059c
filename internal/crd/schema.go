package crd

import (
	"maps"
	"reflect"
	"slices"
	"strconv"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/ack-ignore/ackignore/internal/catalogue"
)

// objectOf builds the type of a kind. The tag keeps two kinds with one schema apart, since their rows may differ.
func objectOf(kind schema.GroupKind, spec apiextensionsv1.JSONSchemaProps) reflect.Type {
	object := reflect.PointerTo(reflect.StructOf([]reflect.StructField{
		{Name: "Spec", Type: typeOf(&spec), Tag: reflect.StructTag(`json:"spec,omitempty" kind:` + strconv.Quote(kind.String()))},
		{Name: "Status", Type: structOf(map[string]apiextensionsv1.JSONSchemaProps{"id": {Type: "string"}}), Tag: `json:"status,omitempty"`},
	}))
	catalogue.Name(object, kind)
	return object
}

// typeOf builds the Go type that ACK's generator would give a schema, so that offline commands run
// the very engine that controllers do.
func typeOf(schema *apiextensionsv1.JSONSchemaProps) reflect.Type {
	switch {
	case schema.Type == "string" && schema.Format == "byte":
		return reflect.TypeFor[[]byte]()
	case schema.Type == "string" && schema.Format == "date-time":
		return reflect.TypeFor[*metav1.Time]()
	case schema.Type == "string":
		return reflect.TypeFor[*string]()
	case schema.Type == "integer":
		return reflect.TypeFor[*int64]()
	case schema.Type == "number":
		return reflect.TypeFor[*float64]()
	case schema.Type == "boolean":
		return reflect.TypeFor[*bool]()
	case schema.Type == "array" && schema.Items != nil && schema.Items.Schema != nil:
		return reflect.SliceOf(typeOf(schema.Items.Schema))
	case schema.AdditionalProperties != nil && schema.AdditionalProperties.Schema != nil:
		return reflect.MapOf(reflect.TypeFor[string](), typeOf(schema.AdditionalProperties.Schema))
	case schema.Type == "object" && schema.XPreserveUnknownFields == nil && schema.AdditionalProperties == nil:
		return structOf(schema.Properties)
	}
	return reflect.TypeFor[any]()
}

func structOf(properties map[string]apiextensionsv1.JSONSchemaProps) reflect.Type {
	var fields []reflect.StructField
	for i, name := range slices.Sorted(maps.Keys(properties)) {
		fields = append(fields, reflect.StructField{
			Name: "Field" + strconv.Itoa(i),
			Type: typeOf(new(properties[name])),
			Tag:  reflect.StructTag("json:" + strconv.Quote(name+",omitempty")),
		})
	}
	return reflect.PointerTo(reflect.StructOf(fields))
}
