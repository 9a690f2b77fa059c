// Package bench holds the benchmarks of docs/measurements.md. Run them with `make bench`.
package bench
