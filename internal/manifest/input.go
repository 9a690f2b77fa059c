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

// Files returns the path itself, or for a folder the YAML and JSON files beneath it, outside hidden folders.
func Files(path string) (files []string, err error) {
	if path == stdinPath {
		return []string{path}, nil
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", path, err)
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !entry.IsDir() && slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name))):
			files = append(files, filepath.Join(path, name))
		}
		return nil
	})
	return files, err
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
