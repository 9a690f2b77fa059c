package kinds

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/ack-ignore/ackignore/internal/catalogue"
	"github.com/ack-ignore/ackignore/internal/cli"
	"github.com/ack-ignore/ackignore/test/internal/modules"
)

var crdFolder = flag.String("crds", "", "a folder of real CRDs, to use in place of the stand-ins and the released controllers'")

type object = map[string]any

func load[T any](t *testing.T, file string) (content T) {
	data, err := os.ReadFile("testdata/" + file)
	require.NoError(t, err)
	require.NoError(t, yaml.UnmarshalStrict(data, &content))
	return content
}

func encode(v any) string {
	encoded, _ := json.Marshal(v) // It is made of maps, lists and plain values.
	return string(encoded)
}

func write(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "input.yaml")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func run(t *testing.T, args ...string) (status int, stdout, stderr string) {
	var out, errs bytes.Buffer
	status = cli.Run(t.Context(), args, strings.NewReader(""), &out, &errs)
	return status, out.String(), errs.String()
}

func releasedCRDs(t *testing.T) []string {
	folders, err := modules.CRDs(t.Context(), "ec2", "elbv2", "iam", "kms", "s3", "sqs")
	require.NoError(t, err)
	return folders
}

// standIns returns the path of a file with the stand-in CRDs.
func standIns(t *testing.T) string {
	var definitions []string
	for kind, example := range load[object](t, "schemas.yaml") {
		definitions = append(definitions, definitionOf(kind, example))
	}
	return write(t, strings.Join(definitions, "\n---\n"))
}

// definitionOf takes a kind such as dynamodb/Table, and its spec as schemas.yaml writes one.
func definitionOf(kind string, spec any) string {
	service, name, _ := strings.Cut(kind, "/")
	version := object{"name": "v1alpha1", "schema": object{"openAPIV3Schema": schemaOf(object{"spec": spec})}}
	return encode(object{
		"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
		"spec": object{"group": service + catalogue.GroupSuffix, "names": object{"kind": name}, "versions": []any{version}},
	})
}

func schemaOf(example any) object {
	switch example := example.(type) {
	case []any:
		return object{"type": "array", "items": schemaOf(example[0])}
	case object:
		if entry, isMap := example["*"]; isMap {
			return object{"type": "object", "additionalProperties": schemaOf(entry)}
		}
		properties := object{}
		for name, member := range example {
			properties[name] = schemaOf(member)
		}
		return object{"type": "object", "properties": properties}
	}
	return object{"type": example}
}

func manifestOf(kind, rules string, spec object) string {
	service, name, _ := strings.Cut(kind, "/")
	return encode(object{
		"apiVersion": service + catalogue.GroupSuffix + "/v1alpha1", "kind": name, "spec": spec,
		"metadata": object{"name": "subject", "annotations": object{"services.k8s.aws/ignore-fields": rules}},
	})
}
