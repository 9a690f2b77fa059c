package reconcile

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	"github.com/aws-controllers-k8s/runtime/pkg/requeue"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"

	"github.com/ack-ignore/ackignore/internal/merge"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/value"
)

// soon is the pause before a further Update.
const soon = time.Second

// answer is a call that has ended well.
type answer struct {
	// sent is a copy of the argument, and before one of what AWS had, or nil.
	sent, before, result acktypes.AWSResource
	emptiesOnly          bool
}

// takeForms keeps what ACK alone would have stored of an answer, and reports whether that is anything new.
func (m *manager) takeForms(a answer) bool {
	p := &m.pass
	if ackcompare.IsNil(a.result) || value.Equal(m.spec(a.sent), m.spec(a.result)) {
		return false
	}
	call := merge.Call{Sent: a.sent.RuntimeObject(), Answer: m.withoutSystemTags(a.result).RuntimeObject(), EmptiesOnly: a.emptiesOnly}
	forms := merge.Forms(p.rules.input(p.declared, a.before, p.record), call)
	if len(forms) > 0 {
		m.report(record.Answered{Forms: forms})
	}
	return len(forms) > 0
}

// LateInitialize ends a reconcile. It is followed by a patch from its argument to its result, even after an error.
func (m *manager) LateInitialize(ctx context.Context, latest acktypes.AWSResource) (acktypes.AWSResource, error) {
	p := &m.pass
	result, err := m.AWSResourceManager.LateInitialize(ctx, latest)
	if p.record == nil || ackcompare.IsNil(result) {
		return m.finish(p.rules.asDeclared(latest, result)), err
	}
	// Without a write its argument is the read, in which there is nothing to fill.
	if p.wrote {
		m.takeForms(answer{sent: latest, result: result, emptiesOnly: true})
	}
	result = m.finish(p.rules.asDeclared(latest, result))
	if saveErr := m.save(ctx, latest, result); err == nil {
		err = saveErr
	}
	switch {
	case err != nil:
		return m.finishWrite(result, err)
	case (p.action.More || p.action.ReadIn > 0) && !m.isSynced(ctx, result):
		return m.await(ctx, result, requeue.DefaultRequeueAfterDuration) // AWS is at work, and ACK alone looks no sooner.
	case p.action.More && p.wrote:
		return m.await(ctx, result, soon)
	case p.action.ReadIn > 0:
		return m.await(ctx, result, p.action.ReadIn)
	case p.action.Unsynced:
		sayUnsynced(result)
	default:
		m.expectEchoAtRest(ctx, latest, result)
	}
	return result, nil
}

// offerLateInitialize asks the controller what it would store where the spec has nothing, and reports whether there
// is anything. ACK alone has those values in the spec, and some Updates fail without them.
func (m *manager) offerLateInitialize(ctx context.Context, live acktypes.AWSResource, ignoredToo bool) bool {
	p := &m.pass
	if !merge.LacksForm(p.rules.input(p.declared, live, p.record), ignoredToo) {
		return false
	}
	query := p.declared.DeepCopy()
	query.SetStatus(live.DeepCopy())
	filled, _ := m.AWSResourceManager.LateInitialize(ctx, query) // What it could not fill is left to the Update.
	return m.takeForms(answer{sent: p.declared, result: filled, emptiesOnly: true})
}

// release stores the forms of the empty places that no rule touches any more, as ACK would have done. Otherwise the
// controller would take AWS's own defaults for drift.
func (m *manager) release(ctx context.Context, live acktypes.AWSResource) error {
	p := &m.pass
	var untouched []string
	var mayRelease bool
	for _, k := range p.rules.Shape.Keys {
		if f := p.record.Fields[k.Name]; f.Forms != nil {
			way := p.rules.Top.Members[k.Field.Number]
			mayRelease = mayRelease || way == nil || way.Members != nil
			if way == nil {
				untouched = append(untouched, k.Name)
			}
		}
	}
	if !mayRelease || !m.isSynced(ctx, live) {
		return nil
	}
	if released := merge.Released(p.rules.input(p.declared, live, p.record)); released != nil {
		if err := m.storeInSpec(ctx, released); err != nil {
			return transient{fmt.Errorf("cannot store AWS's defaults in the spec: %w", err)}
		}
		m.report(record.Declared{Spec: m.spec(p.declared)})
	}
	if untouched != nil {
		m.report(record.Released{Names: untouched})
	}
	return nil
}

// storeInSpec fails if the resource has been edited meanwhile, since the place may no longer be empty.
func (m *manager) storeInSpec(ctx context.Context, forms []merge.Empty) error {
	p := &m.pass
	changes := map[string]any{}
	for _, form := range forms {
		parent := changes
		for _, k := range form.Path[:len(form.Path)-1] {
			if parent[k.Name] == nil {
				parent[k.Name] = map[string]any{}
			}
			parent = parent[k.Name].(map[string]any)
		}
		parent[form.Path[len(form.Path)-1].Name] = json.RawMessage(form.Value.Marshal())
	}
	if err := m.patch(ctx, map[string]any{"metadata": map[string]any{"resourceVersion": p.store.version}, "spec": changes}); err != nil {
		return err
	}
	for _, res := range []acktypes.AWSResource{p.base, p.declared} {
		spec := m.spec(res)
		for _, form := range forms {
			spec = form.Into(spec)
		}
		// The copy keeps the controller's hooks away from the record's own values.
		filled := p.rules.kind.resource(res, p.rules.WithSpec(value.Of(res.RuntimeObject()), spec)).DeepCopy()
		specOf(res).Set(specOf(filled))
	}
	return nil
}
