package wire

import (
	"errors"
	"slices"
	"strings"

	"github.com/dave/dst"
)

// errNoPlan leaves a main that honours rules as it is, only without the plan.
var errNoPlan = errors.New("--ignore-fields-plan is not wired, since the scheme and the arguments of NewServiceController " +
	"are not known where main calls Wrap; add selective.NewPlan and RunIfAsked by hand")

// wirePlan takes a main that is wired otherwise. The plan runs right after Wrap, ahead of every
// failure that would exit with 1 and of all that listens or writes.
func wirePlan(file *source, f *dst.FuncDecl, selective, flags string) error {
	if countCalls(f, selective+".NewPlan") > 0 {
		return nil
	}
	at := slices.IndexFunc(f.Body.List, func(statement dst.Stmt) bool { return countCalls(statement, selective+".Wrap") > 0 })
	wrapped := f.Body.List[at].(*dst.AssignStmt).Lhs
	config, _, _ := strings.Cut(callee(f.Body.List[findACKFlags(f, selective)].(*dst.ExprStmt).X), ".")
	scheme, service := findScheme(f), findServiceController(f)
	if scheme == nil || service == nil || len(wrapped) != 2 || file.mentions("ignorePlan") ||
		usesLaterNames(f.Body.List[at:], scheme) || usesLaterNames(f.Body.List[at:], service) {
		return errNoPlan
	}
	if wrapErr, ok := wrapped[1].(*dst.Ident); !ok || wrapErr.Name == "_" {
		return errNoPlan
	}

	run := &dst.CallExpr{Fun: &dst.SelectorExpr{X: dst.NewIdent("ignorePlan"), Sel: dst.NewIdent("RunIfAsked")}}
	for _, argument := range []dst.Expr{dst.NewIdent(config), scheme, service, wrapped[0], wrapped[1]} {
		argument = dst.Clone(argument).(dst.Expr)
		*argument.Decorations() = dst.NodeDecs{}
		run.Args = append(run.Args, argument)
	}
	f.Body.List = slices.Insert(f.Body.List, at+1, dst.Stmt(&dst.ExprStmt{X: run}))
	bindAt := findCall(f, func(name string) bool { return name == selective+".BindFlags" })
	return file.insert(f, bindAt+1, "ignorePlan := %s.NewPlan(%s.CommandLine)", selective, flags)
}

// findScheme returns the scheme that main gives its manager.
func findScheme(f *dst.FuncDecl) (scheme dst.Expr) {
	dst.Inspect(f, func(n dst.Node) bool {
		if pair, ok := n.(*dst.KeyValueExpr); ok && scheme == nil {
			if key, ok := pair.Key.(*dst.Ident); ok && key.Name == "Scheme" {
				scheme = pair.Value
			}
		}
		return scheme == nil
	})
	return scheme
}

// findServiceController returns the call that gives the service's name and version, which default tags hold.
func findServiceController(f *dst.FuncDecl) (call dst.Expr) {
	dst.Inspect(f, func(n dst.Node) bool {
		if strings.HasSuffix(callee(n), ".NewServiceController") {
			call = n.(dst.Expr)
		}
		return call == nil
	})
	return call
}

// usesLaterNames reports whether an expression needs a variable that one of the statements declares or sets.
func usesLaterNames(statements []dst.Stmt, expression dst.Expr) bool {
	return slices.ContainsFunc(statements, func(statement dst.Stmt) bool {
		var names []*dst.Ident
		dst.Inspect(statement, func(n dst.Node) bool {
			switch n := n.(type) {
			case *dst.ValueSpec:
				names = append(names, n.Names...)
			case *dst.AssignStmt:
				for _, left := range n.Lhs {
					if name, ok := left.(*dst.Ident); ok {
						names = append(names, name)
					}
				}
			}
			return true
		})
		return slices.ContainsFunc(names, func(name *dst.Ident) bool { return mentions(expression, name.Name) })
	})
}
