// Package soak runs released controllers through outside writes, AWS errors, lagging reads and kills. Run it with `make soak`.
package soak
