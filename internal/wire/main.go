package wire

import (
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/dave/dst"
	"github.com/dave/dst/dstutil"
)

const selectivePackage = Module + "/pkg/selective"

// wireMain binds the flags, wraps the factories, makes every use of them take the wrapped ones, and adds the plan.
func wireMain(file *source) error {
	f, err := file.function("main")
	if err != nil {
		return err
	}
	flags := file.importName("github.com/spf13/pflag")
	parseAt := func() int { return findCall(f, func(name string) bool { return name == flags+".Parse" }) }
	selective, err := file.ensureImport("selective", selectivePackage)
	if err != nil {
		return err
	}
	ackAt := findACKFlags(f, selective)
	if ackAt < 0 || parseAt() < ackAt {
		return errors.New("main must call ackCfg.BindFlags() and then pflag's Parse()")
	}
	switch at := findCall(f, func(name string) bool { return name == selective+".BindFlags" }); {
	case at < 0:
		if err := file.insert(f, ackAt+1, "%s.BindFlags(%s.CommandLine)", selective, flags); err != nil {
			return err
		}
	case at < ackAt || at > parseAt():
		return errors.New("selective.BindFlags must stand between ackCfg.BindFlags() and Parse()")
	}
	if err := wrapFactories(file, f, selective+".Wrap", parseAt()); err != nil {
		return err
	}
	return wirePlan(file, f, selective, flags)
}

func findACKFlags(f *dst.FuncDecl, selective string) int {
	return findCall(f, func(name string) bool { return strings.HasSuffix(name, ".BindFlags") && name != selective+".BindFlags" })
}

func wrapFactories(file *source, f *dst.FuncDecl, wrap string, parseAt int) error {
	get := file.importName("pkg/resource") + ".GetManagerFactories"
	at := slices.IndexFunc(f.Body.List, func(statement dst.Stmt) bool { return countCalls(statement, get) > 0 })
	var assignment *dst.AssignStmt
	if at > parseAt && countCalls(file.File, get) == countCalls(f, get) {
		assignment, _ = f.Body.List[at].(*dst.AssignStmt)
	}
	if assignment == nil || assignment.Tok != token.DEFINE || len(assignment.Rhs) != 1 ||
		!slices.Contains([]string{get, wrap}, callee(assignment.Rhs[0])) {
		return fmt.Errorf("main must first use the factories in `managerFactories := %s()`, after Parse()", get)
	}
	factories, ok := assignment.Lhs[0].(*dst.Ident)
	if !ok {
		return errors.New("main must assign the factories to a variable")
	}

	if callee(assignment.Rhs[0]) == get {
		if !file.mentions("setupLog") || file.importName("os") != "os" {
			return errors.New("main must report errors with setupLog and os.Exit")
		}
		qualifier, name, _ := strings.Cut(wrap, ".")
		assignment.Lhs = append(assignment.Lhs, dst.NewIdent("wrapErr"))
		assignment.Rhs[0] = &dst.CallExpr{
			Fun:  &dst.SelectorExpr{X: dst.NewIdent(qualifier), Sel: dst.NewIdent(name)},
			Args: []dst.Expr{assignment.Rhs[0]},
		}
		const onError = "if wrapErr != nil {\nsetupLog.Error(wrapErr, \"Unable to set up selective reconciliation\")\nos.Exit(1)\n}"
		if err := file.insert(f, at+1, onError); err != nil {
			return err
		}
	}
	for _, later := range f.Body.List[at+1:] {
		dstutil.Apply(later, func(c *dstutil.Cursor) bool {
			if callee(c.Node()) == get {
				wrapped := dst.NewIdent(factories.Name)
				wrapped.Decs.NodeDecs = *c.Node().Decorations()
				c.Replace(wrapped)
				file.changed = true
			}
			return true
		}, nil)
	}
	return nil
}
