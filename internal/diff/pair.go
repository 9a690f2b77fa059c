package diff

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ack-ignore/ackignore/internal/catalogue"
	"github.com/ack-ignore/ackignore/internal/manifest"
)

// pair is one resource in both files. live and previous are nil if their files lack it.
type pair struct {
	declared       manifest.Object
	live, previous *manifest.Object
}

type identity struct{ kind, namespace, name string }

func identityOf(o manifest.Object) identity { return identity{o.Kind().Kind, namespaceOf(o), o.Name()} }

func namespaceOf(o manifest.Object) string { return cmp.Or(o.Namespace(), metav1.NamespaceDefault) }

// sameKind lets a live object, which is often written by hand, leave out its kind or its apiVersion.
func sameKind(declared, live manifest.Object) bool {
	want, got := declared.Kind(), live.Kind()
	return got.Kind == "" || got.Kind == want.Kind && (got.Version == "" || got.Group == want.Group)
}

func isACKResource(o manifest.Object) bool {
	return strings.HasSuffix(o.Kind().Group, catalogue.GroupSuffix)
}

// pairUp keeps LIVE's order, and ends with what LIVE lacks.
func pairUp(declared, live []manifest.Object) (pairs []pair, err error) {
	if len(declared) == 0 {
		return nil, errors.New("DECLARED holds no resource")
	}
	if len(declared) == 1 && len(live) == 1 {
		return []pair{{declared: declared[0], live: &live[0]}}, nil
	}
	byIdentity := map[identity][]int{}
	for i, o := range declared {
		byIdentity[identityOf(o)] = append(byIdentity[identityOf(o)], i)
	}
	paired := make([]bool, len(declared))
	for _, o := range live {
		candidates := slices.DeleteFunc(slices.Clone(byIdentity[identityOf(o)]), func(i int) bool { return !sameKind(declared[i], o) })
		if len(candidates) != 1 {
			return nil, fmt.Errorf("DECLARED must hold %s once, and holds it %d times", o, len(candidates))
		}
		paired[candidates[0]] = true
		pairs = append(pairs, pair{declared: declared[candidates[0]], live: &o})
	}
	for i, o := range declared {
		if !paired[i] && isACKResource(o) {
			pairs = append(pairs, pair{declared: o})
		}
	}
	if len(pairs) == 0 {
		return nil, errors.New("DECLARED holds no ACK resource")
	}
	return pairs, nil
}
