// Package modules finds the source of the released controllers, for their CRDs and for wiring.
package modules

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// Dir returns the folder of the controller for a service, such as "iam".
func Dir(ctx context.Context, service string) (string, error) {
	module := "github.com/aws-controllers-k8s/" + service + "-controller"
	// A module that nothing has been built from is not unpacked yet.
	if out, err := exec.CommandContext(ctx, "go", "mod", "download", module).CombinedOutput(); err != nil {
		return "", fmt.Errorf("downloading %s: %w: %s", module, err, out)
	}
	out, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", module).Output()
	return strings.TrimSpace(string(out)), err
}

// CRDs returns the folders that hold the CRDs of the services.
func CRDs(ctx context.Context, services ...string) ([]string, error) {
	var folders []string
	for _, service := range services {
		dir, err := Dir(ctx, service)
		if err != nil {
			return nil, err
		}
		folders = append(folders, filepath.Join(dir, "config", "crd", "bases"))
	}
	return folders, nil
}
