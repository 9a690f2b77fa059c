package wire

import (
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/dst"
	"github.com/dave/dst/decorator"
)

const byteOrderMark = "\ufeff"

// source is a Go file as a syntax tree that carries its comments.
type source struct {
	*dst.File
	text    string
	changed bool
}

func parseSource(checkout fs.FS, name string) (*source, error) {
	data, err := fs.ReadFile(checkout, name)
	if err != nil {
		return nil, err
	}
	// The syntax tree library takes a blank line that ends in CRLF for none.
	tree, err := decorator.Parse(strings.ReplaceAll(strings.TrimPrefix(string(data), byteOrderMark), "\r\n", "\n"))
	return &source{File: tree, text: string(data)}, err
}

// print keeps the file's line ends, so that the diff shows the edit alone.
func (s *source) print() (string, error) {
	var out strings.Builder
	if strings.HasPrefix(s.text, byteOrderMark) {
		out.WriteString(byteOrderMark)
	}
	err := decorator.Fprint(&out, s.File)
	if strings.Contains(s.text, "\r\n") {
		return strings.ReplaceAll(out.String(), "\n", "\r\n"), err
	}
	return out.String(), err
}

func (s *source) functions() (functions []*dst.FuncDecl) {
	for _, declaration := range s.Decls {
		if f, ok := declaration.(*dst.FuncDecl); ok && f.Recv == nil && f.Body != nil {
			functions = append(functions, f)
		}
	}
	return functions
}

func (s *source) function(name string) (*dst.FuncDecl, error) {
	for _, f := range s.functions() {
		if f.Name.Name == name {
			return f, nil
		}
	}
	return nil, fmt.Errorf("it has no func %s", name)
}

// importName returns the file's name for the package whose path ends so, or nothing.
func (s *source) importName(suffix string) string {
	for _, spec := range s.Imports {
		if imported, _ := strconv.Unquote(spec.Path.Value); strings.HasSuffix("/"+imported, "/"+suffix) {
			if spec.Name != nil {
				return spec.Name.Name
			}
			return path.Base(imported)
		}
	}
	return ""
}

// ensureImport returns the file's name for a package of the library, which it imports if need be.
func (s *source) ensureImport(name, importPath string) (string, error) {
	if existing := s.importName(importPath); existing != "" {
		return existing, nil
	}
	block, _ := s.Decls[0].(*dst.GenDecl)
	if block == nil || block.Tok != token.IMPORT {
		return "", errors.New("it has no imports")
	}
	if s.mentions(name) {
		return "", fmt.Errorf("it already uses the name %s", name)
	}
	spec := &dst.ImportSpec{Path: &dst.BasicLit{Kind: token.STRING, Value: strconv.Quote(importPath)}}
	if name != path.Base(importPath) {
		spec.Name = dst.NewIdent(name)
	}
	spec.Decs.Before = dst.EmptyLine
	block.Specs, block.Lparen, block.Rparen = append(block.Specs, spec), true, true
	s.Imports = append(s.Imports, spec)
	return name, nil
}

func (s *source) mentions(name string) bool { return mentions(s.File, name) }

func mentions(within dst.Node, name string) (found bool) {
	dst.Inspect(within, func(n dst.Node) bool {
		if ident, ok := n.(*dst.Ident); ok && ident.Name == name {
			found = true
		}
		return !found
	})
	return found
}

// insert parses statements and puts them in a function's body, ahead of the one at an index.
func (s *source) insert(f *dst.FuncDecl, at int, format string, args ...any) error {
	parsed, err := decorator.Parse("package p\nfunc _() {\n" + fmt.Sprintf(format, args...) + "\n}")
	if err == nil {
		f.Body.List, s.changed = slices.Insert(f.Body.List, at, parsed.Decls[0].(*dst.FuncDecl).Body.List...), true
	}
	return err
}

// callee returns "name" or "qualifier.name" for a call of such a function, and else nothing.
func callee(n dst.Node) string {
	call, _ := n.(*dst.CallExpr)
	if call == nil {
		return ""
	}
	switch function := call.Fun.(type) {
	case *dst.Ident:
		return function.Name
	case *dst.SelectorExpr:
		if qualifier, ok := function.X.(*dst.Ident); ok {
			return qualifier.Name + "." + function.Sel.Name
		}
	}
	return ""
}

func countCalls(within dst.Node, name string) (count int) {
	dst.Inspect(within, func(n dst.Node) bool {
		if callee(n) == name {
			count++
		}
		return true
	})
	return count
}

// findCall returns the index of the first statement of a body that is a call which match accepts, or -1.
func findCall(f *dst.FuncDecl, match func(callee string) bool) int {
	return slices.IndexFunc(f.Body.List, func(statement dst.Stmt) bool {
		expression, ok := statement.(*dst.ExprStmt)
		return ok && match(callee(expression.X))
	})
}
