package crd

import (
	"context"
	"fmt"
	"strings"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/tools/clientcmd"
)

const requestTimeout = 30 * time.Second

var definitions = apiextensionsv1.SchemeGroupVersion.WithResource("customresourcedefinitions")

// cluster lists the names of the current cluster's CRDs once, and fetches only those asked for.
type cluster struct {
	client dynamic.Interface
	// unfetched holds the names of CRDs by their group.
	unfetched map[string][]string
}

// fetch passes the JSON of each CRD in a wanted group to add, once. A nil cluster has none.
func (c *cluster) fetch(ctx context.Context, wanted func(group string) bool, add func([]byte) error) error {
	if c == nil {
		return nil
	}
	if c.client == nil {
		if err := c.connect(ctx); err != nil {
			return fmt.Errorf("cannot read CRDs from the current cluster; give them with --crds instead: %w", err)
		}
	}
	for group, names := range c.unfetched {
		if !wanted(group) {
			continue
		}
		delete(c.unfetched, group)
		for _, name := range names {
			definition, err := c.client.Resource(definitions).Get(ctx, name, metav1.GetOptions{})
			if err != nil {
				return err
			}
			encoded, err := definition.MarshalJSON()
			if err == nil {
				err = add(encoded)
			}
			if err != nil {
				return fmt.Errorf("CRD %s: %w", name, err)
			}
		}
	}
	return nil
}

func (c *cluster) connect(ctx context.Context) error {
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(clientcmd.NewDefaultClientConfigLoadingRules(), nil).ClientConfig()
	if err != nil {
		return err
	}
	// Requests go one at a time, so the client's own rate limit would only add waiting.
	config.Timeout, config.QPS = requestTimeout, -1
	names, err := metadata.NewForConfig(config)
	if err != nil {
		return err
	}
	list, err := names.Resource(definitions).List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	c.unfetched = map[string][]string{}
	for _, item := range list.Items {
		_, group, _ := strings.Cut(item.Name, ".")
		c.unfetched[group] = append(c.unfetched[group], item.Name)
	}
	c.client, err = dynamic.NewForConfig(config)
	return err
}
