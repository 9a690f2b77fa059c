package merge

import (
	"errors"
	"slices"
	"strings"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/value"
)

var errDocumentGoes = errors.New("the document would be removed, and it holds someone else's elements; " +
	"keep it in the spec, have those removed first, or share it with an undeclared(PATH) rule")

// document walks the JSON that two strings hold.
func (w *walker) document(at align.Place, declared, live value.Value) outcome {
	declaredDocument, declaredErr := at.ParseDeclared(declared)
	liveDocument, liveErr := at.Parse(live)
	inside, ok := at.Open(declaredDocument, liveDocument)
	// Where no rule or grammar says that the string is a document, any other text is as good a value.
	isOtherText := declaredErr != nil || liveErr != nil || declared.Exists() && !declaredDocument.Exists()
	if at.Node.Document == nil && inside.Facts != convention.Policy && (isOtherText || w.hasOwnForm(at, live)) {
		ok = false
	}
	switch {
	case liveErr != nil && (ok || strings.HasPrefix(live.Text(), "{") && convention.MayHoldPolicy(live.Text())):
		w.fail(at, "the live document %w", liveErr)
		return w.differ(at, declared, live)
	case declaredErr != nil && ok:
		w.fail(at, "the declared document %w", declaredErr)
		return w.differ(at, declared, live)
	case !ok:
		return w.decide(at, declared, live)
	}

	start := w.mark()
	inside.Framed = declaredDocument.Exists() != liveDocument.Exists() || convention.IsVoidPolicy(declaredDocument)
	w.enterDocument()
	out := w.walk(inside, declaredDocument, liveDocument)
	w.leavePath()

	isPolicy := inside.Facts == convention.Policy
	switch {
	case isPolicy && convention.IsVoidPolicy(out.sent) && (!liveDocument.Exists() || convention.IsVoidPolicy(liveDocument)):
		w.rewindNotes(start, covered)
		return takeLive(live)
	case out.is(agreed | sentLive):
		return takeLive(live)
	case out.is(sentDeclared):
		out.sent = declared
	case isPolicy && convention.IsVoidPolicy(out.sent), !out.sent.Exists():
		out.sent = value.Value{} // A policy without statements is none.
	case !isPolicy && !declaredDocument.Exists() && at.Mode == 0 && inside.Mode == 0 && !out.is(agreed):
		// An ignored member keeps no document: what is left of one would be no valid request.
		if w.Holdings(inside, liveDocument).HasElements() {
			w.fail(at, "%w", errDocumentGoes)
		}
		out.sent = declared
	case !isPolicy && !liveDocument.Exists() && !out.is(agreed):
		// Nor would a new one be without its ignored members.
		out.sent, out.traits = declared, sentDeclared
	case at.Facts.AnyCase:
		out.sent = render(at, declared.Or(live), out.sent.SpeltAs(declared.Text(), live.Text()))
	default:
		out.sent = render(at, declared.Or(live), out.sent)
	}
	if at.Facts.URLDecoded && out.is(sentDeclared) && declaredDocument.Exists() && strings.Contains(declared.Text(), "+") {
		out.sent, out.traits = render(at, declared, declaredDocument), out.traits&^sentDeclared
	}
	// Equal documents get one text, since many controllers compare them as strings.
	if out.is(agreed) {
		return outcome{out.sent, out.sent, out.traits & (agreed | sentDeclared)}
	}
	return outcome{out.sent, live, out.traits&sentDeclared | observedLive}
}

// hasOwnForm reports whether an edited document is still just what AWS made of the user's last one. What AWS filled
// in there is no one else's, and may not fit the new one.
func (w *walker) hasOwnForm(at align.Place, live value.Value) bool {
	return w.Past.Edited(at) && slices.ContainsFunc(w.Past.Forms[at.Recorded()], func(f align.Form) bool {
		return f.Of.Exists() && w.Same(at.Unruled(), f.Is, live, align.Unspaced)
	})
}

func render(at align.Place, like, document value.Value) value.Value {
	if at.Facts.URLDecoded {
		return like.WithText(convention.SurviveURLDecoding(document.JSON()))
	}
	return like.WithText(document.JSON())
}
