// Package manifest finds and reads Kubernetes objects in files, folders and standard input.
package manifest

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// stdinPath is the path that stands for standard input.
	stdinPath = "-"
	maxBytes  = 64 << 20
)

// Files returns the path itself, or for a folder the YAML and JSON files that Walk finds.
func Files(path string) ([]string, error) {
	files, _, err := Walk(path, IsManifest)
	return files, err
}

// IsManifest reports whether a file's name is that of YAML or JSON.
func IsManifest(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
}

// Walk returns the path itself, or for a folder the wanted files beneath it, outside hidden folders.
// It follows links and takes each file once. dangling holds the links that lead nowhere and may have
// been meant for a wanted file or a folder.
func Walk(path string, wanted func(name string) bool) (files, dangling []string, err error) {
	if path == stdinPath {
		return []string{path}, nil, nil
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, nil, err
	}
	w := walk{wanted: wanted, taken: map[string]bool{}}
	err = w.folder(path)
	return w.files, w.dangling, err
}

type walk struct {
	wanted          func(name string) bool
	taken           map[string]bool
	files, dangling []string
}

func (w *walk) takeOnce(path string) bool {
	resolved := Resolved(path)
	first := !w.taken[resolved]
	w.taken[resolved] = true
	return first
}

func (w *walk) folder(path string) error {
	if !w.takeOnce(path) {
		return nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name, inner := entry.Name(), filepath.Join(path, entry.Name())
		hidden := strings.HasPrefix(name, ".")
		switch info, err := os.Stat(inner); {
		case err != nil && entry.Type()&fs.ModeSymlink == 0:
			return err
		case err != nil:
			// Editors keep hidden dangling links as locks.
			if !hidden && (w.wanted(name) || filepath.Ext(name) == "") {
				w.dangling = append(w.dangling, inner)
			}
		case info.IsDir() && !hidden:
			if err := w.folder(inner); err != nil {
				return err
			}
		case info.Mode().IsRegular() && w.wanted(name) && w.takeOnce(inner):
			w.files = append(w.files, inner)
		}
	}
	return nil
}

// Resolved gives every path to one file the same name. A path that leads nowhere stays as it is.
func Resolved(path string) string {
	absolute, err := filepath.Abs(path)
	if err == nil {
		absolute, err = filepath.EvalSymlinks(absolute)
	}
	if err != nil {
		return path
	}
	return absolute
}

// ReadFile reads a file, or standard input.
func ReadFile(path string, stdin io.Reader) ([]byte, error) {
	source := stdin
	if path != stdinPath {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		source = file
	}
	data, err := io.ReadAll(io.LimitReader(source, maxBytes+1))
	if len(data) > maxBytes {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB; split it", Name(path), maxBytes>>20)
	}
	return data, err
}

// Name is how messages call a path.
func Name(path string) string {
	if path == stdinPath {
		return "<stdin>"
	}
	return path
}
