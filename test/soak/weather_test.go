//go:build soak

package soak

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	faultEvery = 25
	// longestLag is how old a repeated answer can be.
	longestLag = 4 * time.Second
)

var (
	readCall = regexp.MustCompile(`(Action=|AmazonSQS\.)(Get|List|Describe)`)
	// unrepeatable calls fail only before their effect, since ACK alone does not get over the other way: it disowns
	// a role that exists after all, and takes a group that is gone for an error.
	unrepeatable = regexp.MustCompile(`Action=(CreateRole|DeleteSecurityGroup)&`)
	// wholeRead is the read of a value that the controller can only write whole.
	wholeRead = regexp.MustCompile(`(?:Action=GetRole&|GetQueueAttributes).*(soak-\d+)`)
)

// weather stands between the controllers and AWS. In a storm it fails calls, before or after their effect, and
// answers reads with what the same read got a moment ago.
type weather struct {
	stormy                        atomic.Bool
	calls, writes, faults, lagged atomic.Int64
	// beforeWholeRead is given the name of the resource.
	beforeWholeRead func(name string)

	mutex   sync.Mutex
	luck    *rand.Rand
	answers map[string]pastAnswer
}

type pastAnswer struct {
	*httptest.ResponseRecorder
	asked time.Time
}

func (w *weather) oneIn(n int) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.stormy.Load() && w.luck.IntN(n) == 0
}

func (w *weather) before(aws http.Handler) http.Handler {
	return http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // A call that is cut short is one that AWS refuses.
		r.Body = io.NopCloser(bytes.NewReader(body))
		call := r.Header.Get("X-Amz-Target") + " " + string(body)
		if strings.Contains(call, "GetCallerIdentity") { // A controller that cannot learn its account ends.
			aws.ServeHTTP(out, r)
			return
		}
		w.calls.Add(1)
		fails, answer := w.oneIn(faultEvery), httptest.NewRecorder()
		switch {
		case fails && (w.oneIn(2) || unrepeatable.MatchString(call)):
			w.fail(out, r, "Throttling", http.StatusBadRequest)
			return
		case readCall.MatchString(call):
			answer = w.read(aws, r, call)
		default:
			w.writes.Add(1)
			aws.ServeHTTP(answer, r)
		}
		if fails {
			w.fail(out, r, "ServiceFailure", http.StatusInternalServerError)
			return
		}
		maps.Copy(out.Header(), answer.Header())
		out.WriteHeader(answer.Code)
		_, _ = out.Write(answer.Body.Bytes())
	})
}

func (w *weather) read(aws http.Handler, r *http.Request, call string) *httptest.ResponseRecorder {
	w.mutex.Lock()
	past := w.answers[call]
	w.mutex.Unlock()
	if time.Since(past.asked) < longestLag && w.oneIn(2) {
		w.lagged.Add(1)
		return past.ResponseRecorder
	}
	if found := wholeRead.FindStringSubmatch(call); found != nil {
		w.beforeWholeRead(found[1])
	}
	fresh := pastAnswer{httptest.NewRecorder(), time.Now()}
	aws.ServeHTTP(fresh, r)
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.answers[call] = fresh; fresh.Code != http.StatusOK {
		delete(w.answers, call)
	}
	return fresh.ResponseRecorder
}

func (w *weather) fail(out http.ResponseWriter, r *http.Request, code string, status int) {
	w.faults.Add(1)
	out.WriteHeader(status)
	if r.Header.Get("X-Amz-Target") != "" {
		fmt.Fprintf(out, `{"__type":%q}`, code)
	} else { // IAM looks for the first, and EC2 for the second.
		fmt.Fprintf(out, "<Response><Error><Code>%s</Code></Error><Errors><Error><Code>%[1]s</Code></Error></Errors></Response>", code)
	}
}
