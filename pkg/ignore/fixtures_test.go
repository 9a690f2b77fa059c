package ignore_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/ack-ignore/ackignore/pkg/ignore"
)

// thing has one of each shape that ACK's kinds have.
type thing struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              spec `json:"spec"`
}

type spec struct {
	Description *string            `json:"description,omitempty"`
	Size        *int64             `json:"size,omitempty"`
	Enabled     *bool              `json:"enabled,omitempty"`
	Type        *string            `json:"type_,omitempty"`
	Blob        []byte             `json:"blob,omitempty"`
	Since       *metav1.Time       `json:"since,omitempty"`
	Policy      *string            `json:"policy,omitempty"`
	Names       []*string          `json:"names,omitempty"`
	Ports       []*int64           `json:"ports,omitempty"`
	Labels      map[string]*string `json:"labels,omitempty"`
	Pools       map[string]*item   `json:"pools,omitempty"`
	Scaling     *scaling           `json:"scaling,omitempty"`
	Secret      *secret            `json:"secret,omitempty"`
	Tags        []*tag             `json:"tags,omitempty"`
	Items       []*item            `json:"items,omitempty"`
}

type scaling struct {
	Desired *int64 `json:"desired,omitempty"`
	Max     *int64 `json:"max,omitempty"`
	Sticky  *bool  `json:"sticky,omitempty"`
}

type secret struct {
	named `json:",inline"`
	Key   string `json:"key,omitempty"`
}

type named struct {
	Name string `json:"name,omitempty"`
}

type tag struct {
	Key   *string `json:"key,omitempty"`
	Value *string `json:"value,omitempty"`
}

type item struct {
	ID       *string    `json:"id,omitempty"`
	Name     *string    `json:"name,omitempty"`
	Type     *string    `json:"type,omitempty"`
	Zone     *string    `json:"zone,omitempty"`
	Port     *int64     `json:"port,omitempty"`
	Egress   *bool      `json:"egress,omitempty"`
	Weight   *int64     `json:"weight,omitempty"`
	Password *string    `json:"password,omitempty"`
	Scaling  *scaling   `json:"scaling,omitempty"`
	GroupRef *reference `json:"groupRef,omitempty"`
	KeyRef   *named     `json:"keyRef,omitempty"`
	Items    []*item    `json:"items,omitempty"`
}

type reference struct {
	From *named `json:"from,omitempty"`
}

func newThing(t testing.TB, specYAML string) *thing {
	t.Helper()
	var v thing
	require.NoError(t, yaml.UnmarshalStrict([]byte(specYAML), &v.Spec))
	return &v
}

func asJSON(t testing.TB, v any) string {
	t.Helper()
	encoded, err := json.Marshal(v)
	require.NoError(t, err)
	return string(encoded)
}

func compile(t testing.TB, text string) ignore.Rules[*thing] {
	t.Helper()
	rules, err := ignore.Compile(&thing{}, text)
	require.NoError(t, err)
	return rules
}
