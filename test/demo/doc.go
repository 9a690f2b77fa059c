// Package demo runs the released IAM Role and ELBv2 Rule managers on ACK's real reconciler, without rules and with
// them. Kubernetes and AWS are both in the process. It is a test, so that a simulated clock spares it the waits for
// AWS to settle. Run it with `make demo`.
package demo
