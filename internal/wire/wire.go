// Package wire edits the source of a generated ACK controller to use this library.
package wire

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Module is the library's module path.
const Module = "github.com/ack-ignore/ackignore"

const (
	mainFile    = "cmd/controller/main.go"
	descriptors = "pkg/resource/*/descriptor.go"
)

// Edit is the change to one file. Path is relative to the controller's folder, with slashes.
type Edit struct{ Path, Before, After string }

// Plan works out the edits and makes none. Its error names every file that it does not recognise.
// The notes say what it leaves to be wired by hand.
func Plan(dir string) (edits []Edit, notes []string, err error) {
	checkout := os.DirFS(dir)
	kinds, _ := fs.Glob(checkout, descriptors) // It fails only on a bad pattern.
	if len(kinds) == 0 {
		return nil, nil, fmt.Errorf("%s is not a generated ACK controller: it has no %s", dir, descriptors)
	}
	if err := checkRuntime(checkout); err != nil {
		return nil, nil, err
	}
	var errs []error
	plan := func(name string, edit func(*source) error) {
		file, err := parseSource(checkout, name)
		if err == nil {
			err = edit(file)
		}
		if errors.Is(err, errNoPlan) {
			notes, err = append(notes, name+": "+err.Error()), nil
		}
		var after string
		if err == nil && file.changed {
			after, err = file.print()
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: not recognised, so no file was changed: %w", filepath.Join(dir, name), err))
		} else if file.changed {
			edits = append(edits, Edit{name, file.text, after})
		}
	}
	plan(mainFile, wireMain)
	for _, descriptor := range kinds {
		folder := path.Dir(descriptor)
		plan(path.Join(folder, "delta.go"), func(file *source) error { return wireDelta(file, filterHelpers(checkout, folder)) })
	}
	if len(errs) > 0 {
		return nil, nil, errors.Join(errs...)
	}
	return edits, notes, nil
}

// Apply writes the edits, once it has seen that it may write every file.
func Apply(dir string, edits []Edit) error {
	for _, edit := range edits {
		file, err := os.OpenFile(filepath.Join(dir, edit.Path), os.O_WRONLY, 0)
		if err != nil {
			return fmt.Errorf("no file was changed: %w", err)
		}
		_ = file.Close() // Nothing was written.
	}
	for _, edit := range edits {
		// The file exists, so it keeps its mode.
		if err := os.WriteFile(filepath.Join(dir, edit.Path), []byte(edit.After), 0); err != nil {
			return err
		}
	}
	return nil
}

// IsRequired reports whether the controller's go.mod names the library.
func IsRequired(dir string) bool {
	text, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	return strings.Contains(string(text), Module+" ")
}
