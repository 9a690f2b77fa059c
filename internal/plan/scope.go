package plan

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	ackcfg "github.com/aws-controllers-k8s/runtime/pkg/config"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const pageSize = 500

// Filter narrows a plan to some of what the controller watches. An empty list narrows nothing.
type Filter struct{ Namespaces, Kinds, Names []string }

// scope is what the controller watches and the filter leaves.
type scope struct {
	Filter
	selector labels.Selector
}

// newScope refuses a filter for what is not watched, which would else pass for a plan without changes.
func newScope(config ackcfg.Config, filter Filter, all []schema.GroupVersionKind) (s scope, err error) {
	namespaces, namespacesErr := config.GetWatchNamespaces()
	kinds, kindsErr := config.GetReconcileResources()
	s.selector, err = config.ParseWatchSelectors()
	if err := errors.Join(namespacesErr, kindsErr, err); err != nil {
		return s, err
	}
	if len(kinds) == 0 {
		for _, gvk := range all {
			kinds = append(kinds, gvk.Kind)
		}
	}
	s.Namespaces, namespacesErr = narrow("namespace", namespaces, filter.Namespaces)
	s.Kinds, kindsErr = narrow("kind", kinds, filter.Kinds)
	s.Names, _ = narrow("name", nil, filter.Names) // Every name is watched.
	if len(s.Namespaces) == 0 {
		s.Namespaces = []string{metav1.NamespaceAll}
	}
	return s, errors.Join(namespacesErr, kindsErr)
}

// narrow returns the wanted among the watched, in lower case. If none are watched, all are.
func narrow(what string, watched, wanted []string) ([]string, error) {
	if wanted = folded(wanted); len(wanted) == 0 {
		return folded(watched), nil
	}
	for _, name := range wanted {
		if len(watched) > 0 && !slices.Contains(folded(watched), name) {
			return nil, fmt.Errorf("the controller does not watch the %s %q; it watches %s",
				what, name, strings.Join(slices.Sorted(slices.Values(watched)), ", "))
		}
	}
	return wanted, nil
}

func folded(names []string) (result []string) {
	for _, name := range names {
		if name = strings.ToLower(strings.TrimSpace(name)); name != "" && !slices.Contains(result, name) {
			result = append(result, name)
		}
	}
	return result
}

// list reads only metadata, so that a resource which does not decode fails alone. It returns what it
// could list even with an error.
func (s scope) list(ctx context.Context, reader client.Reader, kind schema.GroupVersionKind) (names []types.NamespacedName, failure error) {
	if !slices.Contains(s.Kinds, strings.ToLower(kind.Kind)) {
		return nil, nil
	}
	for _, namespace := range s.Namespaces {
		for next, more := "", true; more; more = next != "" {
			var page metav1.PartialObjectMetadataList
			page.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
			options := &client.ListOptions{Namespace: namespace, LabelSelector: s.selector, Limit: pageSize, Continue: next}
			failure = errors.Join(failure, reader.List(ctx, &page, options))
			for _, item := range page.Items {
				if len(s.Names) == 0 || slices.Contains(s.Names, item.Name) {
					names = append(names, client.ObjectKeyFromObject(&item))
				}
			}
			next = page.Continue
		}
	}
	return names, failure
}
