package actions_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/aws-controllers-k8s/elbv2-controller/apis/v1alpha1"
	svcresource "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource"
	_ "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource/listener"
	_ "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource/rule"
	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/examples/actions"
	"github.com/ack-ignore/ackignore/examples/manifests"
	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/selective"
)

// author writes action lists. What they mean comes from one source of chance and how they are spelled
// from another, so two authors that share the first write equivalent lists, until one slips.
type author struct {
	meaning, spelling *rand.Rand
	// service never gives secrets or references, and slips in one choice out of slipEvery.
	service   bool
	slipEvery int
}

func (a author) choose(n int) int {
	choice := a.meaning.IntN(n)
	if a.slipEvery > 0 && a.spelling.IntN(a.slipEvery) == 0 {
		return a.spelling.IntN(n)
	}
	return choice
}

func (a author) flip() bool { return a.spelling.IntN(2) == 0 }

// withDefault picks the default or the other value, and may leave the default out.
func withDefault[T any](a author, fallback, other T) *T {
	switch {
	case a.choose(3) == 0:
		return &other
	case a.flip():
		return &fallback
	}
	return nil
}

func (a author) reference() *ackv1alpha1.AWSResourceReferenceWrapper {
	if a.service || a.flip() {
		return nil
	}
	return &ackv1alpha1.AWSResourceReferenceWrapper{From: &ackv1alpha1.AWSResourceReference{Name: new("group")}}
}

func (a author) forward() *v1alpha1.Action {
	forward := &v1alpha1.ForwardActionConfig{}
	plain := true
	for i := range 1 + a.choose(3) {
		weight := withDefault[int64](a, 1, 30)
		plain = plain && (weight == nil || *weight == 1)
		forward.TargetGroups = append(forward.TargetGroups,
			&v1alpha1.TargetGroupTuple{TargetGroupARN: new(fmt.Sprint("arn:", i, a.choose(2))), Weight: weight, TargetGroupRef: a.reference()})
	}
	groups := forward.TargetGroups
	a.spelling.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })

	enabled, seconds := withDefault(a, false, true), int64(60*a.choose(2))
	if enabled != nil && *enabled {
		plain, forward.TargetGroupStickinessConfig = false, &v1alpha1.TargetGroupStickinessConfig{Enabled: enabled, DurationSeconds: &seconds}
	} else if a.flip() {
		forward.TargetGroupStickinessConfig = &v1alpha1.TargetGroupStickinessConfig{Enabled: enabled, DurationSeconds: []*int64{nil, new(int64(5))}[a.spelling.IntN(2)]}
	}

	action := &v1alpha1.Action{Type: new("forward"), ForwardConfig: forward}
	if len(groups) == 1 && a.flip() {
		action.TargetGroupARN, action.TargetGroupRef = groups[0].TargetGroupARN, a.reference()
		if plain && a.flip() {
			action.ForwardConfig = nil
		}
	}
	return action
}

func (a author) action() *v1alpha1.Action {
	kind := a.choose(6)
	if kind >= 4 {
		return a.forward()
	}
	if kind == 0 {
		return &v1alpha1.Action{Type: new("redirect"), RedirectConfig: &v1alpha1.RedirectActionConfig{
			Protocol: withDefault(a, "#{protocol}", "HTTPS"), Port: withDefault(a, "#{port}", "443"), Host: withDefault(a, "#{host}", "h"),
			Path: withDefault(a, "/#{path}", "/"), Query: withDefault(a, "#{query}", ""), StatusCode: new("HTTP_301"),
		}}
	}
	if kind == 1 {
		return &v1alpha1.Action{Type: new("fixed-response"), FixedResponseConfig: &v1alpha1.FixedResponseActionConfig{
			ContentType: withDefault(a, "text/plain", "text/html"), StatusCode: new(fmt.Sprint(200 + a.choose(2))),
		}}
	}
	onUnauthenticated, scope := withDefault(a, "authenticate", "deny"), withDefault(a, "openid", "email")
	cookie, timeout := withDefault(a, "AWSELBAuthSessionCookie", "c"), withDefault[int64](a, 604800, 60)
	if kind == 2 {
		return &v1alpha1.Action{Type: new("authenticate-cognito"), AuthenticateCognitoConfig: &v1alpha1.AuthenticateCognitoActionConfig{
			UserPoolARN: new("pool"), OnUnauthenticatedRequest: onUnauthenticated, Scope: scope, SessionCookieName: cookie, SessionTimeout: timeout,
		}}
	}
	oidc := &v1alpha1.AuthenticateOIDCActionConfig{
		ClientID: new("web"), OnUnauthenticatedRequest: onUnauthenticated, Scope: scope, SessionCookieName: cookie, SessionTimeout: timeout,
		AuthenticationRequestExtraParams: []map[string]*string{{"prompt": new("login")}, {}}[a.choose(2)],
	}
	if !a.service && a.flip() {
		oidc.ClientSecret = new("example")
	} else if !a.service {
		oidc.UseExistingClientSecret = new(true)
	}
	return &v1alpha1.Action{Type: new("authenticate-oidc"), AuthenticateOIDCConfig: oidc}
}

func (a author) actions() (list []*v1alpha1.Action) {
	for range 1 + a.choose(3) {
		list = append(list, a.action())
	}
	if a.flip() {
		for i, action := range list {
			action.Order = new(int64(i + 1))
		}
		a.spelling.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	} else if a.slipEvery > 0 && a.spelling.IntN(a.slipEvery) == 0 {
		slices.Reverse(list)
	}
	return list
}

func TestRuleGivesTheListenersVerdict(t *testing.T) {
	const pairs = 20_000
	acktest.SetGate(t, true)
	var example v1alpha1.Rule
	require.NoError(t, manifests.Decode("rule.yaml", &example))
	factories := map[string]acktypes.AWSResourceManagerFactory{}
	for _, factory := range svcresource.GetManagerFactories() {
		factories[factory.ResourceDescriptor().GroupVersionKind().Kind] = factory
	}
	wrapped, err := selective.Wrap([]acktypes.AWSResourceManagerFactory{factories["Rule"]}, selective.WithNormalizer(actions.Normalize))
	require.NoError(t, err)
	rules, listeners := wrapped[0].ResourceDescriptor(), factories["Listener"].ResourceDescriptor()
	rule := func(list []*v1alpha1.Action) acktypes.AWSResource {
		return rules.ResourceFromRuntimeObject(&v1alpha1.Rule{ObjectMeta: example.ObjectMeta, Spec: v1alpha1.RuleSpec{Actions: list}})
	}
	listener := func(list []*v1alpha1.Action) acktypes.AWSResource {
		return listeners.ResourceFromRuntimeObject(&v1alpha1.Listener{Spec: v1alpha1.ListenerSpec{DefaultActions: list}})
	}

	verdicts := map[bool]int{}
	for seed := range uint64(pairs) {
		declared := author{meaning: rand.New(rand.NewPCG(seed, 0)), spelling: rand.New(rand.NewPCG(seed, 1))}.actions()
		live := author{rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, 2)), true, 8}.actions()
		want := listeners.Delta(listener(declared), listener(live)).DifferentAt("Spec.DefaultActions")
		if got := rules.Delta(rule(declared), rule(live)).DifferentAt("Spec.Actions"); got != want {
			encoded, _ := json.Marshal([]any{declared, live})
			require.Equal(t, want, got, "seed %d: %s", seed, encoded)
		}
		verdicts[want]++
	}
	t.Logf("%d equal and %d unequal pairs", verdicts[false], verdicts[true])
	assert.Greater(t, min(verdicts[false], verdicts[true]), pairs/4)
}
