//go:build e2e

package e2e

import (
	"context"
	"sync"
	"time"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// applier stores a manifest, as `kubectl apply` does.
type applier func(context.Context, *unstructured.Unstructured) error

func (how applier) apply(ctx context.Context, manifest client.Object) error {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(manifest)
	if err != nil {
		return err
	}
	delete(fields, "status")
	return how(ctx, &unstructured.Unstructured{Object: fields})
}

// export returns a manifest as `kubectl get` gives it, less what no manifest may set.
func export[T client.Object](w *world, declared T) T {
	manifest := w.stored(declared).(T)
	manifest.GetObjectKind().SetGroupVersionKind(must(shared.Client.GroupVersionKindFor(manifest))(w))
	manifest.SetResourceVersion("")
	manifest.SetGeneration(0)
	manifest.SetManagedFields(nil)
	return manifest
}

func serverSide(options ...client.ApplyOption) applier {
	return func(ctx context.Context, manifest *unstructured.Unstructured) error {
		return shared.Client.Apply(ctx, client.ApplyConfigurationFromUnstructured(manifest), append(options, client.FieldOwner("gitops"))...)
	}
}

// clientSide patches in what differs from the stored object, and takes out what has left the manifest since the last time.
func clientSide(ctx context.Context, manifest *unstructured.Unstructured) error {
	stored := manifest.DeepCopy()
	applied, _ := manifest.MarshalJSON() // Each of these is made of JSON's own types.
	if err := unstructured.SetNestedField(manifest.Object, string(applied), "metadata", "annotations", corev1.LastAppliedConfigAnnotation); err != nil {
		return err
	}
	if err := shared.Client.Get(ctx, client.ObjectKeyFromObject(manifest), stored); apierrors.IsNotFound(err) {
		return shared.Client.Create(ctx, manifest)
	} else if err != nil {
		return err
	}
	modified, _ := manifest.MarshalJSON()
	current, _ := stored.MarshalJSON()
	patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch([]byte(stored.GetAnnotations()[corev1.LastAppliedConfigAnnotation]), modified, current)
	if err != nil {
		return err
	}
	return shared.Client.Patch(ctx, stored, client.RawPatch(types.MergePatchType, patch))
}

// gitOps keeps applying a manifest, as such tools do.
type gitOps[T client.Object] struct {
	w        *world
	applier  applier
	mutex    sync.Mutex
	manifest T
}

func startGitOps[T client.Object](w *world, manifest T, how applier) *gitOps[T] {
	g := &gitOps[T]{w: w, applier: how, manifest: manifest}
	g.apply(func(T) { manifest.SetNamespace(w.name) })
	var applying sync.WaitGroup
	applying.Go(func() {
		wait.UntilWithContext(w.t.Context(), func(context.Context) { g.apply(func(T) {}) }, 500*time.Millisecond)
	})
	w.t.Cleanup(applying.Wait)
	return g
}

func (g *gitOps[T]) apply(change func(T)) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	change(g.manifest)
	assert.NoError(g.w.t, g.applier.apply(context.WithoutCancel(g.w.t.Context()), g.manifest))
}
