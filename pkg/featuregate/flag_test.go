package featuregate_test

import (
	"io"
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

func TestFlagRefusals(t *testing.T) {
	for want, values := range map[string][]string{
		"must be set to true or false":  {"SelectiveReconciliation"},
		"remove IgnoreFieldDrift=false": {"IgnoreFieldDrift=false,SelectiveReconciliation=true"},
		"needs IgnoreFieldDrift":        {"SelectiveReconciliation=true", "IgnoreFieldDrift=0"},
	} {
		_, err := parse(values...)
		require.ErrorContains(t, err, want)
	}
}

func TestGateIsListedInHelp(t *testing.T) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	featuregate.BindFlag(flags)
	assert.Contains(t, flags.FlagUsages(), "SelectiveReconciliation (alpha")
}
