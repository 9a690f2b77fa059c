// Package kinds tests the catalogue: on stand-in schemas and the released controllers' CRDs, or with -crds on any folder.
package kinds
