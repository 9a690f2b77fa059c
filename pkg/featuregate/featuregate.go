// Package featuregate holds the process-wide SelectiveReconciliation gate.
package featuregate

import (
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/component-base/featuregate"
)

// SelectiveReconciliation makes a controller honour ignore rules. It is alpha, and off by default.
const SelectiveReconciliation featuregate.Feature = "SelectiveReconciliation"

// Gate holds the gate's state. Controllers set it with --feature-gates, and tests may set it directly.
var Gate featuregate.MutableFeatureGate = newGate()

func newGate() featuregate.MutableFeatureGate {
	gate := featuregate.NewFeatureGate()
	utilruntime.Must(gate.Add(map[featuregate.Feature]featuregate.FeatureSpec{
		SelectiveReconciliation: {Default: false, PreRelease: featuregate.Alpha},
	}))
	return gate
}

// Enabled reports whether SelectiveReconciliation is on.
func Enabled() bool { return Gate.Enabled(SelectiveReconciliation) }
