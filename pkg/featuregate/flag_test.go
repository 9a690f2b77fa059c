package featuregate_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/pkg/featuregate"
)

func parse(values ...string) (forACK string, err error) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&forACK, "feature-gates", "", "")
	featuregate.BindFlag(flags)
	var args []string
	for _, value := range values {
		args = append(args, "--feature-gates", value)
	}
	err = flags.Parse(args)
	return forACK, err
}

func TestFlagIsSharedWithACK(t *testing.T) {
	for _, c := range []struct {
		values []string
		on     bool
		forACK string
	}{
		{[]string{"SelectiveReconciliation=true"}, true, "IgnoreFieldDrift=true"},
		{nil, false, ""},
		{[]string{"TeamLevelCARM=true, selectiveReconciliation = True ,"}, true, "TeamLevelCARM=true,IgnoreFieldDrift=true"},
		{[]string{"SelectiveReconciliation=false,IgnoreFieldDrift=false"}, false, "IgnoreFieldDrift=false"},
		{[]string{"SelectiveReconciliation=true", "TeamLevelCARM=true"}, true, "TeamLevelCARM=true,IgnoreFieldDrift=true"},
		{[]string{"Unknown"}, false, "Unknown"},
	} {
		forACK, err := parse(c.values...)
		require.NoError(t, err)
		assert.Equal(t, c.forACK, forACK)
		assert.Equal(t, c.on, featuregate.Enabled(), c.values)
	}
}

func TestGateNeedsAValue(t *testing.T) {
	_, err := parse("SelectiveReconciliation")
	require.ErrorContains(t, err, "must be set to true or false")
}

func TestGateWinsOverACKsWithOneLogLine(t *testing.T) {
	for _, c := range []struct {
		values []string
		lines  int
	}{
		{[]string{"IgnoreFieldDrift=false,SelectiveReconciliation=true"}, 1},
		{[]string{"SelectiveReconciliation=true", "IgnoreFieldDrift=0", " IgnoreFieldDrift = False"}, 1},
		{[]string{"IgnoreFieldDrift=false", "SelectiveReconciliation=true"}, 1},
		{[]string{"SelectiveReconciliation=true"}, 0},
	} {
		log, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
		require.NoError(t, err)
		stderr := os.Stderr
		os.Stderr = log
		forACK, err := parse(c.values...)
		os.Stderr = stderr
		require.NoError(t, errors.Join(err, log.Close()))

		assert.Equal(t, "IgnoreFieldDrift=true", forACK, c.values)
		assert.True(t, featuregate.Enabled(), c.values)
		logged, err := os.ReadFile(log.Name())
		require.NoError(t, err)
		assert.Equal(t, c.lines, strings.Count(string(logged), "IgnoreFieldDrift=false is overridden"), c.values)
	}
}

func TestGateIsListedInHelp(t *testing.T) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	featuregate.BindFlag(flags)
	assert.Contains(t, flags.FlagUsages(), "SelectiveReconciliation (alpha")
}
