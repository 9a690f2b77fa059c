// Package bench holds the benchmarks of docs/performance.md. Run them with `make bench`.
package bench
