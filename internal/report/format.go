package report

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
)

// Format is how a report is written. It is the value of a flag, and text unless set.
type Format struct{ json bool }

// Set implements pflag.Value.
func (f *Format) Set(name string) error {
	name = strings.ToLower(strings.TrimSpace(name))
	if name != "text" && name != "json" {
		return errors.New("it is text or json")
	}
	f.json = name == "json"
	return nil
}

// Type implements pflag.Value.
func (*Format) Type() string { return "format" }

func (f *Format) String() string {
	if f.json {
		return "json"
	}
	return "text"
}

// Write prints the report.
func (f *Format) Write(out io.Writer, r Report) error {
	if !f.json {
		return writeText(out, r)
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}
