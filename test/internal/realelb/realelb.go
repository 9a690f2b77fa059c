// Package realelb gives a rule's actions the form in which real ELBv2 is reported to return them, and moto does not.
package realelb

import (
	"html"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

var (
	ruleARN    = regexp.MustCompile(`<RuleArn>(.*?)</RuleArn>`)
	actionsXML = regexp.MustCompile(`(?s)<Actions>.*</Actions>|<Actions/>`)
)

// Actions holds each rule's actions as XML.
type Actions map[string]string

// Answer notes the actions of a request, and puts those that it knows into the answer about a rule.
func (r Actions) Answer(request url.Values, answer string) string {
	rules := ruleARN.FindAllStringSubmatch(answer, -1)
	if len(rules) != 1 {
		return answer
	}
	if actions := parseForm(request).members("Actions"); len(actions) > 0 {
		r[rules[0][1]] = tree{"Actions": tree{"member": asELBv2Returns(actions)}}.xml()
	}
	return actionsXML.ReplaceAllLiteralString(answer, r[rules[0][1]])
}

func asELBv2Returns(actions []tree) []tree {
	authentication := tree{
		"OnUnauthenticatedRequest": "authenticate", "Scope": "openid", "SessionCookieName": "AWSELBAuthSessionCookie", "SessionTimeout": "604800",
	}
	for _, action := range actions {
		if arn := action["TargetGroupArn"]; arn != nil {
			action.fill(tree{"ForwardConfig": tree{"TargetGroups": tree{"member": tree{"1": tree{"TargetGroupArn": arn}}}}})
		}
		if forward := action.child("ForwardConfig"); forward != nil {
			groups := forward.members("TargetGroups")
			slices.SortFunc(groups, func(a, b tree) int {
				return strings.Compare(a["TargetGroupArn"].(string), b["TargetGroupArn"].(string))
			})
			for _, group := range groups {
				group.fill(tree{"Weight": "1"})
			}
			forward["TargetGroups"] = tree{"member": groups}
			forward.fill(tree{"TargetGroupStickinessConfig": tree{"Enabled": "false"}})
			if len(groups) == 1 {
				action["TargetGroupArn"] = groups[0]["TargetGroupArn"]
			}
		}
		action.child("RedirectConfig").fill(tree{"Protocol": "#{protocol}", "Port": "#{port}", "Host": "#{host}", "Path": "/#{path}", "Query": "#{query}"})
		action.child("FixedResponseConfig").fill(tree{"ContentType": "text/plain"})
		action.child("AuthenticateCognitoConfig").fill(authentication)
		action.child("AuthenticateOidcConfig").fill(authentication)
		delete(action.child("AuthenticateOidcConfig"), "ClientSecret")
		if len(actions) == 1 {
			delete(action, "Order")
		}
	}
	slices.Reverse(actions)
	return actions
}

// tree is a request's form, split at the dots. Its values are strings, trees and lists of trees.
type tree map[string]any

func parseForm(form url.Values) tree {
	root := tree{}
	for key := range form {
		at, names := root, strings.Split(key, ".")
		for _, name := range names[:len(names)-1] {
			at.fill(tree{name: tree{}})
			at = at.child(name)
		}
		at[names[len(names)-1]] = form.Get(key)
	}
	return root
}

func (t tree) child(name string) tree {
	child, _ := t[name].(tree)
	return child
}

func (t tree) members(name string) (members []tree) {
	numbered := t.child(name).child("member")
	for _, number := range slices.Sorted(maps.Keys(numbered)) {
		members = append(members, numbered.child(number))
	}
	return members
}

func (t tree) fill(defaults tree) {
	for name, value := range defaults {
		if t != nil && t[name] == nil {
			t[name] = value
		}
	}
}

func (t tree) xml() string {
	var out strings.Builder
	for name, value := range t {
		switch value := value.(type) {
		case string:
			out.WriteString("<" + name + ">" + html.EscapeString(value) + "</" + name + ">")
		case tree:
			out.WriteString("<" + name + ">" + value.xml() + "</" + name + ">")
		case []tree:
			for _, member := range value {
				out.WriteString(tree{name: member}.xml())
			}
		}
	}
	return out.String()
}
