// Package subnets shows that subnet mappings which come back sorted are no drift
// (aws-controllers-k8s/networkfirewall-controller#25), on the released LoadBalancer kind.
package subnets
