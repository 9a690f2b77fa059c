package acktest

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/stretchr/testify/assert"
)

func TestQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		aws := &Memory{AWSResourceManagerFactory: Widgets{}}
		q := NewQueue(t, aws, Object(t, aws, "", "description: ours"), Options{})
		took := func(run func()) time.Duration {
			start := time.Now()
			run()
			return time.Since(start)
		}
		once := func() {
			reads := aws.Reads
			q.RunUntil(func() bool { return aws.Reads > reads })
		}

		assert.Equal(t, Cost{Reconciles: 3, Reads: 4, Creates: 1, KubernetesWrites: 1}, q.RunUntilRest())
		assert.Equal(t, Resync, took(once), "nothing has changed")
		q.Annotate("note", "new")
		assert.Zero(t, took(once), "an annotation has changed")
		q.Restart()
		assert.Zero(t, took(once), "the controller is new")

		aws.Live = Object(t, aws, "", "description: theirs")
		aws.OnUpdate = func(_, latest acktypes.AWSResource, _ *ackcompare.Delta) (acktypes.AWSResource, error) {
			return latest, errors.New("throttled")
		}
		assert.Equal(t, 8, q.RunFor(Resync+time.Second).Updates, "retries back off from 5 ms")
		aws.OnUpdate = nil
		assert.Equal(t, 1, q.RunUntilRest().Updates)
		assert.True(t, q.Synced())
	})
}
