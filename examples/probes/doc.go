// Package probes uses package ignore alone, on Deployments: a probe's declared zero that the API server
// omits or defaults is no drift (operator-framework/java-operator-sdk#2742).
package probes
