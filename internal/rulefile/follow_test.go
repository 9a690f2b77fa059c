package rulefile_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/internal/rulefile"
)

// Their rules show which version is in force, and one is the first half of the other.
const (
	short = "entries:\n- rules: spec.description\n"
	long  = short + "- rules: spec.tags\n"
)

// followed is a rule file under synctest's clock.
type followed struct {
	t        *testing.T
	path     string
	follower *rulefile.Follower
	reports  chan error
}

func follow(t *testing.T, path string) *followed {
	reports := make(chan error, 100)
	follower, err := rulefile.Follow(path, kinds, func(_ string, err error) { reports <- err })
	require.NoError(t, err)
	return &followed{t, path, follower, reports}
}

func followText(t *testing.T, text string) *followed {
	path := filepath.Join(t.TempDir(), "rules.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return follow(t, path)
}

func (f *followed) write(text string) {
	require.NoError(f.t, os.WriteFile(f.path, []byte(text), 0o600))
}

// after waits, and returns how many entries are in force.
func (f *followed) after(wait time.Duration) int {
	time.Sleep(wait)
	synctest.Wait()
	return len(f.follower.Set(0).Texts())
}

func TestAHalfWrittenFileNeverComesIntoForce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := followText(t, long)
		for _, part := range []string{"", short, short + "- rules: spec", long + "# done\n"} {
			f.write(part)
			for range 5 {
				assert.Equal(t, 2, f.after(time.Second))
			}
			assert.Empty(t, f.reports)
		}
		f.write(short)
		assert.Equal(t, 1, f.after(6*time.Second), "a shorter file that stays is meant")
	})
}

func TestABrokenFileIsReportedOnceAndKeepsTheRules(t *testing.T) {
	for want, spoil := range map[string]func(*followed){
		"no such file":            func(f *followed) { require.NoError(f.t, os.Remove(f.path)) },
		"the file is empty":       func(f *followed) { f.write("") },
		"did not find expected":   func(f *followed) { f.write("entries: [") },
		"did you mean spec.tags?": func(f *followed) { f.write(short + "- rules: spec.tagz") },
	} {
		synctest.Test(t, func(t *testing.T) {
			f := followText(t, long)
			spoil(f)
			assert.Equal(t, 2, f.after(time.Minute))
			require.Len(t, f.reports, 1)
			require.ErrorContains(t, <-f.reports, want)

			f.write(long)
			assert.Equal(t, 2, f.after(time.Minute))
			require.Len(t, f.reports, 1)
			require.NoError(t, <-f.reports, "the same text as before is a repair too")
		})
	}
}

func TestASwappedLinkIsFollowed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		mount := t.TempDir()
		publish := func(folder, text string) {
			require.NoError(t, os.Mkdir(filepath.Join(mount, folder), 0o750))
			require.NoError(t, os.WriteFile(filepath.Join(mount, folder, "rules.yaml"), []byte(text), 0o600))
			require.NoError(t, os.Symlink(folder, filepath.Join(mount, "..new")))
			require.NoError(t, os.Rename(filepath.Join(mount, "..new"), filepath.Join(mount, "..data")))
		}
		publish("..1", short)
		require.NoError(t, os.Symlink("..data/rules.yaml", filepath.Join(mount, "rules.yaml")))
		f := follow(t, filepath.Join(mount, "rules.yaml"))
		publish("..2", long)
		assert.Equal(t, 2, f.after(6*time.Second))
	})
}

func TestAnUnusedFollowerStops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := followText(t, short)
		f.follower = nil
		runtime.GC()
		f.write(long)
		time.Sleep(time.Minute)
		assert.Empty(t, f.reports)
	})
}
