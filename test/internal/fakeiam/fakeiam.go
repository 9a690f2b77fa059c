// Package fakeiam is an in-process IAM endpoint, with as much of roles as the demo, the soak and the benchmarks use.
package fakeiam

import (
	"fmt"
	"html"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
)

// Role is what IAM holds of a role.
type Role struct {
	Description, MaxSessionDuration string
	Tags, InlinePolicies            map[string]string
	Policies                        map[string]bool
	// Boundary is never read back, unlike in IAM, so that it can stand for a write-only value.
	Boundary    string
	trustPolicy string
}

// Server is an http.Handler. Its zero value has no roles.
type Server struct {
	mutex sync.Mutex
	roles map[string]*Role
}

// With runs a function on a role, as another writer would, and reports whether the role exists.
func (s *Server) With(name string, use func(*Role)) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.roles[name] != nil {
		use(s.roles[name])
	}
	return s.roles[name] != nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	action := r.FormValue("Action")
	result, code := s.call(action, r.Form)
	if code != "" {
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprintf(w, "<ErrorResponse><Error><Code>%s</Code></Error></ErrorResponse>", code)
		return
	}
	fmt.Fprintf(w, "<%sResponse><%[1]sResult>%s</%[1]sResult></%[1]sResponse>", html.EscapeString(action), result)
}

func (s *Server) call(action string, form url.Values) (result, code string) {
	if action == "GetCallerIdentity" {
		return "<Account>111122223333</Account><Arn>arn:aws:iam::111122223333:user/test</Arn>", ""
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	name := form.Get("RoleName")
	switch exists := s.roles[name] != nil; {
	case action == "CreateRole" && exists:
		return "", "EntityAlreadyExists"
	case action == "CreateRole":
		if s.roles == nil {
			s.roles = map[string]*Role{}
		}
		s.roles[name] = &Role{Tags: map[string]string{}, InlinePolicies: map[string]string{}, Policies: map[string]bool{}}
	case !exists, action == "GetRolePolicy" && s.roles[name].InlinePolicies[form.Get("PolicyName")] == "":
		return "", "NoSuchEntity"
	}

	role := s.roles[name]
	if !strings.HasPrefix(action, "Get") && !strings.HasPrefix(action, "List") {
		if code = role.write(action, form); code == "" && action == "DeleteRole" {
			delete(s.roles, name)
		}
	}
	return role.read(action, form), code
}

func (r *Role) write(action string, form url.Values) (code string) {
	switch action {
	case "CreateRole":
		r.trustPolicy = form.Get("AssumeRolePolicyDocument")
		r.write("UpdateRole", form)
		r.write("TagRole", form)
		r.write("PutRolePermissionsBoundary", form)
	case "PutRolePermissionsBoundary":
		r.Boundary = form.Get("PermissionsBoundary")
	case "UpdateRole":
		r.Description, r.MaxSessionDuration = form.Get("Description"), form.Get("MaxSessionDuration")
	case "TagRole":
		for i := 1; form.Has(fmt.Sprintf("Tags.member.%d.Key", i)); i++ {
			r.Tags[form.Get(fmt.Sprintf("Tags.member.%d.Key", i))] = form.Get(fmt.Sprintf("Tags.member.%d.Value", i))
		}
	case "UntagRole":
		for i := 1; form.Has(fmt.Sprint("TagKeys.member.", i)); i++ {
			delete(r.Tags, form.Get(fmt.Sprint("TagKeys.member.", i)))
		}
	case "AttachRolePolicy":
		r.Policies[form.Get("PolicyArn")] = true
	case "DetachRolePolicy":
		delete(r.Policies, form.Get("PolicyArn"))
	case "PutRolePolicy":
		r.InlinePolicies[form.Get("PolicyName")] = form.Get("PolicyDocument")
	case "DeleteRolePolicy":
		delete(r.InlinePolicies, form.Get("PolicyName"))
	case "DeleteRole":
		if len(r.Policies)+len(r.InlinePolicies) > 0 {
			return "DeleteConflict"
		}
	default:
		return "InvalidAction"
	}
	return ""
}

func (r *Role) read(action string, form url.Values) string {
	tags := list("Tags", r.Tags, func(key string) string { return text("Key", key) + text("Value", r.Tags[key]) })
	switch name := form.Get("RoleName"); action {
	case "GetRole", "CreateRole":
		return "<Role>" + text("RoleName", name) + text("Path", "/") + text("Arn", "arn:aws:iam::111122223333:role/"+name) +
			text("Description", r.Description) + text("MaxSessionDuration", r.MaxSessionDuration) +
			text("AssumeRolePolicyDocument", url.QueryEscape(r.trustPolicy)) + tags + "</Role>"
	case "ListRoleTags":
		return tags
	case "ListAttachedRolePolicies":
		return list("AttachedPolicies", r.Policies, func(arn string) string { return text("PolicyArn", arn) })
	case "ListRolePolicies":
		return list("PolicyNames", r.InlinePolicies, html.EscapeString)
	case "GetRolePolicy":
		return text("PolicyDocument", url.QueryEscape(r.InlinePolicies[form.Get("PolicyName")]))
	}
	return ""
}

func text(name, value string) string {
	if value == "" {
		return ""
	}
	return "<" + name + ">" + html.EscapeString(value) + "</" + name + ">"
}

func list[V any](name string, entries map[string]V, member func(key string) string) string {
	var members strings.Builder
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		members.WriteString("<member>" + member(key) + "</member>")
	}
	return "<" + name + ">" + members.String() + "</" + name + ">"
}
