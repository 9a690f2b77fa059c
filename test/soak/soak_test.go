//go:build soak

package soak

import (
	"context"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/ack-ignore/ackignore/test/internal/fakeiam"
	"github.com/ack-ignore/ackignore/test/internal/stack"
)

const (
	roleCount, groupCount, queueCount = 200, 20, 20

	ticksPerRole = 18
	tick         = 50 * time.Millisecond
	// A controller is killed on one tick in killEvery. The rule file changes every reloadEvery ticks.
	killEvery, reloadEvery = 80, 300
	resync                 = 20 * time.Second
	namespace              = "default"
)

// ruleFiles follow each other. The second adds places to the records, and the third is broken.
var ruleFiles = []string{
	"entries: [{rules: 'tag(org:*)'}]",
	"entries: [{rules: 'tag(org:*), undeclared(spec.tags)'}]",
	"entries: [{rules: spec.descripton}]",
}

type soak struct {
	stack.Stack
	t           *testing.T
	random      *rand.Rand
	weather     *weather
	controllers []*stack.Controller
	ruleFile    string
	roles       roles
	groups      groups
	queues      queues
	subjects    []*subject
	byName      sync.Map

	countsMutex sync.Mutex
	counts      map[string]int
}

func TestSoak(t *testing.T) {
	s := start(t)
	// ACK loses a group whose Create is cut short, since it has no other way to its ID. So these come first.
	for i := range groupCount {
		s.create(s.groups, []string{"undeclared(spec.ingressRules)", "onchange(spec.ingressRules)"}[i%2])
	}
	for range queueCount {
		s.create(s.queues, queueRules)
	}
	s.awaitConvergence()

	s.weather.stormy.Store(true)
	s.storm()
	s.weather.stormy.Store(false)
	calmed := time.Now()
	s.awaitConvergence()
	t.Logf("%d roles, %d groups and %d queues converged %s after the storm: %v", roleCount, groupCount, queueCount, time.Since(calmed).Round(time.Second), s.counts)
	s.awaitRest()
	s.assertConverged(t)

	s.weather.stormy.Store(true)
	time.AfterFunc(resync, func() { s.weather.stormy.Store(false) })
	s.deleteAll()
	reloads := 0
	for _, controller := range s.controllers {
		reloads += strings.Count(controller.Log(), "the rule file is reloaded")
		assert.NotContains(t, controller.Log(), "DATA RACE")
		assert.NotContains(t, controller.Log(), "Observed a panic")
	}
	assert.Positive(t, reloads)
	assert.Len(t, s.counts, 6, "each kind of event has happened")
	t.Logf("%d reloads; of %d AWS calls %d failed and %d lagged", reloads, s.weather.calls.Load(), s.weather.faults.Load(), s.weather.lagged.Load())
}

func start(t *testing.T) *soak {
	s := &soak{t: t, random: rand.New(rand.NewPCG(1, 2)), counts: map[string]int{}, ruleFile: filepath.Join(t.TempDir(), "rules.yaml")}
	t.Cleanup(func() { assert.NoError(t, s.Stop()) })
	require.NoError(t, s.Start(t.Context()))
	build, _ := debug.ReadBuildInfo()
	race := slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	require.NoError(t, stack.Go(t.Context(), "..", "build", fmt.Sprint("-race=", race), "-o", s.Dir, "./internal/cmd/released-controller"))

	// The test's context ends before its cleanups run, and would take moto with it.
	motoURL, err := s.StartMoto(context.WithoutCancel(t.Context()))
	require.NoError(t, err)
	target, err := url.Parse(motoURL)
	require.NoError(t, err)
	moto := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }, ErrorLog: log.New(io.Discard, "", 0)}
	s.roles.iam, s.groups.ec2, s.queues.sqs = &fakeiam.Server{}, ec2.NewFromConfig(stack.Outsider(motoURL)), sqs.NewFromConfig(stack.Outsider(motoURL))
	vpc, err := s.groups.ec2.CreateVpc(t.Context(), &ec2.CreateVpcInput{CidrBlock: new("172.20.0.0/16")})
	require.NoError(t, err)
	s.groups.vpc = vpc.Vpc.VpcId

	s.weather = &weather{luck: rand.New(rand.NewPCG(1, 1)), answers: map[string]pastAnswer{}, beforeWholeRead: func(name string) {
		each, _ := s.byName.Load(name)
		each.(*subject).locked((*subject).beforeRead)
	}}
	s.publishRules(0)
	for _, service := range []struct {
		name string
		aws  http.Handler
	}{{"iam", s.roles.iam}, {"ec2", moto}, {"sqs", moto}} {
		endpoint := httptest.NewServer(s.weather.before(service.aws))
		t.Cleanup(endpoint.Close)
		s.controllers = append(s.controllers, s.StartController(t, filepath.Join(s.Dir, "released-controller"), namespace, endpoint.URL,
			"--service", service.name, "--feature-gates=SelectiveReconciliation=true", "--ignore-fields-config", s.ruleFile,
			fmt.Sprint("--reconcile-default-resync-seconds=", resync.Seconds()), "--reconcile-default-max-concurrent-syncs=8"))
	}
	return s
}

func (s *soak) count(event string) {
	s.countsMutex.Lock()
	defer s.countsMutex.Unlock()
	s.counts[event]++
}

func (s *soak) publishRules(turn int) {
	require.NoError(s.t, os.WriteFile(s.ruleFile+".new", []byte(ruleFiles[turn%len(ruleFiles)]), 0o600))
	require.NoError(s.t, os.Rename(s.ruleFile+".new", s.ruleFile))
}

func (s *soak) create(k kind, rules string) {
	each := &subject{soak: s, kind: k, model: model{name: fmt.Sprint("soak-", len(s.subjects))}}
	s.subjects = append(s.subjects, each)
	s.byName.Store(each.name, each)
	each.locked(func(each *subject) { each.create(rules) })
}

func (s *soak) storm() {
	for i := range roleCount * ticksPerRole {
		if time.Sleep(tick); i%ticksPerRole == 0 {
			s.create(s.roles, roleRules)
		}
		if i%reloadEvery == 0 {
			s.publishRules(i / reloadEvery)
		}
		// A controller does not start on a broken file.
		if isBroken := i/reloadEvery%len(ruleFiles) == 2 || (i+reloadEvery/3)/reloadEvery%len(ruleFiles) == 2; s.random.IntN(killEvery) == 0 && !isBroken {
			controller := s.controllers[s.random.IntN(len(s.controllers))]
			controller.Kill()
			controller.Start()
			s.count("kills")
		}

		each := s.subjects[s.random.IntN(len(s.subjects))]
		if s.random.IntN(5) == 0 {
			each = s.subjects[len(s.subjects)-1] // It is likely to be in the middle of its creation.
		}
		switch choice := s.random.IntN(20); {
		case choice < 6:
			each.locked((*subject).edit)
		case choice < 16:
			each.locked((*subject).addFromOutside)
		case choice < 19:
			each.locked((*subject).override)
		default:
			each.locked((*subject).loseRecord)
		}
	}
	s.publishRules(0)
}

func (s *soak) assertConverged(t require.TestingT) {
	for _, each := range s.subjects {
		each.locked(func(each *subject) { each.assertConverged(t) })
	}
}

func (s *soak) awaitConvergence() {
	require.EventuallyWithT(s.t, func(t *assert.CollectT) { s.assertConverged(t) }, 4*time.Minute, 5*time.Second)
}

// awaitRest waits for two resyncs in which nothing is written to AWS, to a spec or to a record.
func (s *soak) awaitRest() {
	written := func() (state []string) {
		for _, each := range s.subjects {
			each.locked(func(each *subject) {
				stored := each.stored()
				state = append(state, fmt.Sprint(each.name, stored.GetGeneration(), stored.GetAnnotations()))
			})
		}
		return append(state, fmt.Sprint("AWS writes: ", s.weather.writes.Load()))
	}
	require.EventuallyWithT(s.t, func(t *assert.CollectT) {
		before := written()
		time.Sleep(2*resync + resync/4)
		assert.Equal(t, before, written())
	}, 3*time.Minute, time.Second)
}

func (s *soak) deleteAll() {
	for _, each := range s.subjects {
		each.locked(func(each *subject) { require.NoError(s.t, s.Client.Delete(s.t.Context(), each.declared())) })
	}
	require.EventuallyWithT(s.t, func(t *assert.CollectT) {
		for _, each := range s.subjects {
			each.locked(func(each *subject) {
				_, err := each.fetch()
				require.True(t, apierrors.IsNotFound(err), "the finalizer of %s is not stuck", each.name)
				_, err = each.kind.live(s.t.Context(), each.name)
				assert.ErrorIs(t, err, errNotCreated, each.name)
			})
		}
	}, 5*time.Minute, 2*time.Second)
}
