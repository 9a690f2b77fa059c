package rulefile

import (
	"crypto/sha256"
	"fmt"
	"os"
	"sync/atomic"
	"time"
	"weak"
)

const (
	// Reading the path anew sees every way of changing a file, a swapped link at any depth included.
	pollInterval = time.Second
	// quietPolls is how often a change must be read again, unchanged, before it counts. Half a file
	// often parses, and a lost rule lets the controller overwrite someone else's values.
	quietPolls = 5
)

// Follower holds the last good rules of a file that may change.
type Follower struct {
	path    string
	kinds   []Kind
	changed func(version string, err error)
	sets    atomic.Pointer[[]*Set]

	// Only poll uses these, and polls do not overlap.
	judged, seen string
	quiet        int
}

// Follow is Load for a file that may change. It calls changed once for each later version, with
// the error if that version is not put in force. It polls until the Follower is garbage, and keeps
// no goroutine in between.
func Follow(path string, kinds []Kind, changed func(version string, err error)) (*Follower, error) {
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	f := &Follower{path: path, kinds: kinds, changed: changed, judged: versionOf(data, nil)}
	if err := f.adopt(data); err != nil {
		return nil, err
	}
	// A pipe can be read only once.
	if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() {
		schedule(weak.Make(f))
	}
	return f, nil
}

// Set returns the rules in force for the kind at an index of those given to Follow.
func (f *Follower) Set(kind int) *Set { return (*f.sets.Load())[kind] }

func schedule(follower weak.Pointer[Follower]) {
	time.AfterFunc(pollInterval, func() {
		if f := follower.Value(); f != nil {
			f.poll()
			schedule(follower)
		}
	})
}

func (f *Follower) poll() {
	data, err := read(f.path)
	if version := versionOf(data, err); version != f.seen {
		f.seen, f.quiet = version, 0
		return
	}
	if f.quiet++; f.quiet < quietPolls || f.seen == f.judged {
		return
	}
	if f.judged = f.seen; err == nil {
		err = f.adopt(data)
	}
	f.changed(f.judged, err)
}

func (f *Follower) adopt(data []byte) error {
	sets, err := bindText(f.path, data, f.kinds)
	if err == nil {
		f.sets.Store(&sets)
	}
	return err
}

// versionOf names the outcome of a read: the content's SHA-256, or why there is none.
func versionOf(data []byte, err error) string {
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%x", sha256.Sum256(data))
}
