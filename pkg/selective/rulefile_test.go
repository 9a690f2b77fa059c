package selective_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/selective"
)

const openGate = "--feature-gates=SelectiveReconciliation=true"

// ruleFileInVariable names a new rule file in the environment, and returns its path.
func ruleFileInVariable(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "rules.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	t.Setenv("ACK_IGNORE_FIELDS_CONFIG", path+"\n")
	return path
}

func wrapUnder(t *testing.T, args ...string) error {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	selective.BindFlags(flags)
	t.Cleanup(func() { selective.BindFlags(pflag.NewFlagSet("", pflag.ContinueOnError)) })
	require.NoError(t, flags.Parse(args))
	_, err := selective.Wrap([]acktypes.AWSResourceManagerFactory{acktest.Widgets{}})
	return err
}

func staleGauge(t *testing.T, path string) float64 {
	families, err := ctrlmetrics.Registry.Gather()
	require.NoError(t, err)
	for _, family := range families {
		for _, series := range family.GetMetric() {
			if family.GetName() == "ack_ignore_rule_file_stale" && series.GetLabel()[0].GetValue() == path {
				return series.GetGauge().GetValue()
			}
		}
	}
	return -1
}

func TestTheFlagWinsOverTheVariable(t *testing.T) {
	good := ruleFileInVariable(t, "entries: []")
	require.ErrorContains(t, wrapUnder(t), "ACK_IGNORE_FIELDS_CONFIG is given, but its rules would protect nothing")

	broken := ruleFileInVariable(t, "entries:\n- rules: spec.descripton")
	require.ErrorContains(t, wrapUnder(t, openGate), "ACK_IGNORE_FIELDS_CONFIG: "+broken+":2: ")
	require.NoError(t, wrapUnder(t, openGate, "--ignore-fields-config", good))
	require.NoError(t, wrapUnder(t, "--ignore-fields-config="))
}

func TestTheGaugeFollowsTheFileWithoutAReconcile(t *testing.T) {
	path := ruleFileInVariable(t, "entries: []")
	synctest.Test(t, func(t *testing.T) {
		require.NoError(t, wrapUnder(t, openGate))
		assert.Zero(t, staleGauge(t, path))

		require.NoError(t, os.Remove(path))
		runtime.GC()
		time.Sleep(10 * time.Second)
		assert.InDelta(t, 1, staleGauge(t, path), 0)

		require.NoError(t, os.WriteFile(path, []byte("entries: []"), 0o600))
		time.Sleep(10 * time.Second)
		assert.Zero(t, staleGauge(t, path))
	})
}

func TestWrappingOftenKeepsNoGoroutines(t *testing.T) {
	ruleFileInVariable(t, "entries: []")
	// The test fails if a goroutine that it started outlives it.
	synctest.Test(t, func(t *testing.T) {
		for range 50 {
			require.NoError(t, wrapUnder(t, openGate))
		}
		time.Sleep(time.Minute)
	})
}
