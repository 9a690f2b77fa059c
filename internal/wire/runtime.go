package wire

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"
)

const (
	runtimeModule = "github.com/aws-controllers-k8s/runtime"
	// libraryRuntime is the release that the library requires, and so the least that a wired controller is built with.
	libraryRuntime = "v0.69.0"
	// oldestRuntime is the first release whose generated code is known to build with libraryRuntime.
	oldestRuntime = "v0.65.0"
	// removedCall is in the references.go of earlier releases. It shows their age after go.mod was raised.
	removedCall = "ackrt.ResolveCrossNamespaceReference("
)

// checkRuntime refuses a controller that would not build once the library has raised its runtime.
func checkRuntime(checkout fs.FS) error {
	age, err := tooOld(checkout)
	if age == "" {
		return err
	}
	return fmt.Errorf("no file was changed: the controller's ACK runtime is too old: %s, and the library raises the runtime to %s.\n"+
		"Check out a release of the controller that requires runtime %s or later, or regenerate it with code-generator %[2]s; then run wire again",
		age, libraryRuntime, oldestRuntime)
}

// tooOld returns the sign of the controller's age, if there is one.
func tooOld(checkout fs.FS) (string, error) {
	text, err := fs.ReadFile(checkout, "go.mod")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	module, err := modfile.ParseLax("go.mod", []byte(strings.TrimPrefix(string(text), byteOrderMark)), nil)
	if err != nil {
		return "", err
	}
	for _, required := range module.Require {
		if required.Mod.Path == runtimeModule && semver.Compare(required.Mod.Version, oldestRuntime) < 0 {
			return "go.mod requires " + required.Mod.Version, nil
		}
	}
	references, _ := fs.Glob(checkout, "pkg/resource/*/references.go") // It fails only on a bad pattern.
	for _, name := range references {
		if code, _ := fs.ReadFile(checkout, name); strings.Contains(string(code), removedCall) {
			return name + " was generated for a release before " + oldestRuntime, nil
		}
	}
	return "", nil
}
