// Package e2e runs controllers as processes against kube-apiserver, etcd and moto. Run it with `make e2e`.
package e2e
