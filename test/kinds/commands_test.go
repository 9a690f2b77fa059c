package kinds

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/internal/catalogue"
)

func TestTheCatalogueFitsTheRealCRDs(t *testing.T) {
	folders := releasedCRDs(t)
	if *crdFolder != "" {
		folders = []string{*crdFolder}
	}
	status, findings, summary := run(t, append([]string{"audit"}, folders...)...)
	assert.Empty(t, findings)
	assert.Zero(t, status, summary)
}

func TestAuditListsWhatHasDriftedApart(t *testing.T) {
	secret := object{"name": "string", "namespace": "string", "key": "string"}
	status, findings, _ := run(t, "audit",
		write(t, definitionOf("sqs/Queue", object{
			"kmsMasterKeyID": "string", "readers": []any{object{"token": secret}}, "readerRefs": []any{object{"from": secret}},
		})),
		write(t, definitionOf("sqs/Pipe", object{"name": "string"})))
	assert.Equal(t, 1, status)
	assert.Equal(t, `sqs/Pipe: the catalogue does not have this kind
sqs/Queue: spec.readers: a list without a row
sqs/Queue: spec.readers[*].token: a reference to a Secret without a row
sqs/Queue: spec: a row without a field: there is no member sqsManagedSSEEnabled
sqs/Queue: spec.redriveAllowPolicy.@json.sourceQueueArns: a row without a field: there is no such field
`, findings)

	status, _, problem := run(t, "audit", t.TempDir())
	assert.Equal(t, 2, status)
	assert.Contains(t, problem, "found no CRD")
}

func TestExplain(t *testing.T) {
	const taints = "KIND:  eks/Nodegroup\nFIELD: spec.taints\n\nspec.taints\n  Identity: an element is known by key and effect.\n  Order does not matter.\n"
	for _, typed := range []string{
		"Nodegroup.spec.taints", " eks/nodegroup.taints ", "nodegroups.eks.services.k8s.aws.spec.taints", "Nodegroup.eks.spec.taints[key=a.b/c]",
	} {
		status, output, problem := run(t, "explain", typed)
		assert.Zero(t, status, problem)
		assert.Equal(t, taints, output, typed)
	}
	for typed, want := range map[string]string{
		"Distribution":                                "An Update needs every member",
		"Nodegroup.spec.version":                      "spec.releaseVersion\n  It depends on version.",
		"Nodegroup.spec.updateConfig.maxUnavailable":  "These exclude each other: maxUnavailable and maxUnavailablePercentage.",
		"Nodegroup.spec.taint":                        "Did you mean spec.taints?",
		"lambda/Function.environment.variables.TOKEN": "It is sensitive",
		"ecr/Repository.lifecyclePolicy.rules":        "known by rulePriority",
		"WebACL.spec.rules.priority":                  "No two elements may have the same priority.",
	} {
		status, output, problem := run(t, "explain", typed)
		assert.Zero(t, status, problem)
		assert.Contains(t, output, want)
	}
	for args, want := range map[string]string{
		"Cluster":     "write ecs/Cluster, eks/Cluster",
		"Distributon": "did you mean cloudfront/Distribution?",
		"s3/Table":    "did you mean dynamodb/Table",
		".":           "names no kind",
		"Nodegroup.spec.taints.efect --crds " + standIns(t): `spec.taints has no field "efect"; did you mean effect?`,
	} {
		status, _, problem := run(t, append([]string{"explain"}, strings.Fields(args)...)...)
		assert.Equal(t, 2, status)
		assert.Contains(t, problem, want)
	}
}

func TestExplainHasWordsForEveryKindAndRow(t *testing.T) {
	for _, kind := range catalogue.Kinds() {
		status, output, problem := run(t, "explain", kind.String())
		require.Zero(t, status, problem)
		assert.NotContains(t, output, "\n  \n", kind)
		for _, place := range kind.Places() {
			if place.Type == "" && place.Sources[0] == place.Path {
				assert.Contains(t, output, "\n"+place.Path+"\n", kind)
			}
		}
	}
}

func TestCheckReportsRulesThatProtectNothing(t *testing.T) {
	crds := append(releasedCRDs(t), standIns(t))
	check := func(kind, rules string, spec object) (int, string) {
		args := []string{"check", write(t, manifestOf(kind, rules, spec))}
		for _, path := range crds {
			args = append(args, "--crds", path)
		}
		status, output, problem := run(t, args...)
		return status, output + problem
	}
	container := func(members object) object { return object{"containerDefinitions": []any{members}} }
	for _, c := range []struct {
		kind, rules string
		spec        object
		futile      bool
	}{
		{"ecs/Service", "undeclared(spec.desiredCount)", object{"desiredCount": 2}, true},
		{"ecs/Service", "undeclared(spec.desiredCount)", object{}, false},
		{"ecs/Service", "onchange(spec), undeclared(spec.desiredCount)", object{"desiredCount": 2}, false},
		{"ecs/TaskDefinition", "undeclared(spec.containerDefinitions[*].command)", container(object{"command": []any{"run"}}), true},
		{"ecs/TaskDefinition", "undeclared(spec.containerDefinitions[*].command)", container(object{"name": "app"}), false},
		{"lambda/Function", "undeclared(spec.description)", object{"description": "text"}, true},
		{"lambda/Function", "undeclared(spec.architectures)", object{"architectures": []any{"arm64"}}, true},
		{"lambda/Function", "undeclared(spec.layers)", object{"layers": []any{"l:1"}}, false},
		{"ecr/Repository", "undeclared(spec.lifecyclePolicy)", object{"lifecyclePolicy": ` {"rules":[]}`}, false},
		{"secretsmanager/Secret", "undeclared(spec.secretString)", object{"secretString": object{"name": "s", "key": "k"}}, true},
		{"iam/Role", "spec.policyRefs", object{}, true},
	} {
		status, output := check(c.kind, c.rules, c.spec)
		assert.Equal(t, c.futile, status == 1, "%s: %s", c.rules, output)
		assert.Equal(t, c.futile, strings.Contains(output, "it protects nothing"), "%s: %s", c.rules, output)
	}
}
