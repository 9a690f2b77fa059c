package check

import (
	"regexp"
	"strings"

	"github.com/agnivade/levenshtein"
	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"

	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

const (
	// driftKey is ACK's own annotation.
	driftKey = ackv1alpha1.AnnotationIgnoreFieldDrift

	maxSlips = 4
)

// meantKey returns the annotation for rules that a key is, or is a slip for, and else nothing.
func meantKey(key string) string {
	lower := strings.ToLower(strings.TrimSpace(key))
	prefix, name, _ := strings.Cut(lower, "/")
	meant := ignore.Annotation
	if strings.Contains(name, "dr") {
		meant = driftKey
	}
	switch {
	case strings.HasSuffix(lower, record.Annotation) || strings.HasSuffix(lower, record.Marker):
		// The controller writes these two, and they hold no rules.
	case strings.HasSuffix(prefix, "k8s.aws") && strings.HasPrefix(name, "ignore"),
		len(lower) <= len(meant)+maxSlips && levenshtein.ComputeDistance(lower, meant) <= maxSlips:
		return meant
	}
	return ""
}

// meantAnnotation is meantKey for a key among annotations, where a name without a prefix is a slip too.
func meantAnnotation(key string) string {
	if !strings.Contains(key, "/") && strings.HasPrefix(key, "ignore-field") {
		key = "services.k8s.aws/" + key
	}
	return meantKey(key)
}

var (
	keyPattern = regexp.MustCompile(`[\w-]+\.[\w.-]+/[\w-]+`)
	// unescaper undoes JSON pointers, and the backslashes of JSON and of Helm's --set.
	unescaper = strings.NewReplacer("~1", "/", `\`, "")
)

// mentionedKey returns the first annotation for rules that a text names, however badly.
func mentionedKey(text string) string {
	if text = strings.ToLower(text); !strings.Contains(text, "k8s") && !strings.Contains(text, "ignore") {
		return ""
	}
	for _, key := range append(keyPattern.FindAllString(unescaper.Replace(text), -1), text) {
		if meant := meantKey(key); meant != "" {
			return meant
		}
	}
	return ""
}
