// Package manifests embeds the example manifests, so that the demo and the tests run the very files that users read.
package manifests

import (
	"embed"
	"strings"

	"sigs.k8s.io/yaml"
)

//go:embed *.yaml
var files embed.FS

// Decode reads the documents of a manifest into the objects, in order.
func Decode(name string, objects ...any) error {
	data, err := files.ReadFile(name)
	documents := strings.Split(string(data), "\n---\n")
	for i := 0; err == nil && i < len(objects); i++ {
		err = yaml.UnmarshalStrict([]byte(documents[i]), objects[i])
	}
	return err
}
