//go:build unix

package bench

import (
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// way is one of the things that a benchmark compares.
type way struct {
	// prepare runs, untimed, before each turn.
	prepare, run func()
}

// cost is that of one run.
type cost struct{ nanoseconds, bytes float64 }

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// sideBySide lets the ways take turns, so that a slow moment of the machine hits them all. It returns
// each one's CPU time, garbage collection included, and its allocated bytes. The first way's time is its
// median, and the others' follow from the median of their ratio to it within a round.
func sideBySide(b *testing.B, ways ...way) []cost {
	const turn = 25 * time.Millisecond
	times, costs := make([][]float64, len(ways)), make([]cost, len(ways))
	for b.Loop() {
		for i, w := range ways {
			if w.prepare != nil {
				w.prepare()
			}
			var before, after runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&before)
			runs, start := 0.0, cpuTime(b)
			for began := time.Now(); time.Since(began) < turn; runs++ {
				w.run()
			}
			times[i] = append(times[i], float64(cpuTime(b)-start)/runs)
			runtime.ReadMemStats(&after)
			costs[i].bytes = float64(after.TotalAlloc-before.TotalAlloc) / runs
		}
	}
	for i := range ways {
		ratios := make([]float64, len(times[i]))
		for round := range ratios {
			ratios[round] = times[i][round] / times[0][round]
		}
		costs[i].nanoseconds = median(times[0]) * median(ratios)
	}
	b.ReportMetric(0, "ns/op") // A round of turns is no unit of work.
	return costs
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func (c cost) micros() float64 { return c.nanoseconds / 1e3 }
