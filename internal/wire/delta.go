package wire

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/dave/dst"
)

const deltaPackage = Module + "/pkg/delta"

// wireDelta adds Filter to newResourceDelta, unless that already calls it or one of the helpers.
func wireDelta(file *source, helpers []string) error {
	f, err := file.function("newResourceDelta")
	if err != nil {
		return err
	}
	filter := file.importName(deltaPackage) + ".Filter"
	if findCall(f, func(name string) bool { return name == filter || slices.Contains(helpers, name) }) >= 0 {
		return nil
	}

	var parameters []string
	for _, field := range f.Type.Params.List {
		for _, name := range field.Names {
			parameters = append(parameters, name.Name)
		}
	}
	last := len(f.Body.List) - 1
	var result *dst.Ident
	if last >= 0 {
		if returned, ok := f.Body.List[last].(*dst.ReturnStmt); ok && len(returned.Results) == 1 {
			result, _ = returned.Results[0].(*dst.Ident)
		}
	}
	if len(parameters) != 2 || result == nil || result.Name == "nil" {
		return errors.New("newResourceDelta must take two resources and end with `return delta`")
	}
	name, err := file.ensureImport("ignoredelta", deltaPackage)
	if err != nil {
		return err
	}
	return file.insert(f, last, "\n%s.Filter(%s, %s, %s, newResourceDelta)", name, result.Name, parameters[0], parameters[1])
}

// filterHelpers finds a package's functions that call Filter, as a generator hook needs one to.
func filterHelpers(checkout fs.FS, folder string) (helpers []string) {
	entries, _ := fs.ReadDir(checkout, folder)
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		// Generated files are large, so only those that import the package are parsed.
		if data, _ := fs.ReadFile(checkout, name); path.Ext(name) != ".go" || !strings.Contains(string(data), deltaPackage) {
			continue
		}
		if file, err := parseSource(checkout, name); err == nil {
			for _, f := range file.functions() {
				if countCalls(f, file.importName(deltaPackage)+".Filter") > 0 {
					helpers = append(helpers, f.Name.Name)
				}
			}
		}
	}
	return helpers
}
