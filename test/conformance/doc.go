// Package conformance tests the library on the comparisons of released controllers, under ACK's real
// reconciler, with AWS answered from memory.
package conformance
