// Package soak runs the IAM example through outside writes, AWS errors and kills. Run it with `make soak`.
package soak
