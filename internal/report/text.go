package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/fatih/color"
	"sigs.k8s.io/yaml"
)

// The colour library turns itself off when the output is no terminal, and under NO_COLOR.
var heading = color.New(color.Bold)

func writeText(to io.Writer, r Report) error {
	out := bufio.NewWriter(to)
	for _, resource := range r.Resources {
		if err := writeResource(out, resource); err != nil {
			return err
		}
		fmt.Fprintln(out)
	}
	t := r.Totals
	fmt.Fprintf(out, "%s %d to create, %d to update, %d to delete, %d unchanged, %d failed; %d with ignored differences\n",
		heading.Sprint("Total:"), t.Create, t.Update, t.Delete, t.Unchanged, t.Errors, t.Ignoring)
	writeRules(out, "Rules that matched nothing:", r.Unmatched)
	return out.Flush()
}

func writeResource(out io.Writer, r Resource) error {
	name := r.Name
	if r.Namespace != "" {
		name = r.Namespace + "/" + name
	}
	fmt.Fprintln(out, heading.Sprint(Plain(strings.TrimSpace(r.Kind+" "+name))))
	writeDifferences(out, "Ignored:", color.New(color.FgYellow), r.Ignored)
	writeRules(out, "Overruled by enforce:", r.Overruled)
	writeRules(out, "Edited, and not followed by AWS or held back by the controller:", r.Unapplied)
	writeDifferences(out, "Would be updated:", color.New(color.FgRed), r.Updated)
	if line := verdict(r); line != "" {
		if len(r.Ignored)+len(r.Overruled)+len(r.Unapplied)+len(r.Updated) > 0 {
			fmt.Fprintln(out)
		}
		fmt.Fprintln(out, line)
	}
	if r.Sent == nil {
		return nil
	}
	sent, err := yaml.Marshal(r.Sent)
	fmt.Fprintf(out, "\n%s\n%s", heading.Sprint("Would be sent:"), sent)
	return err
}

// verdict is empty where the list of updates says it all.
func verdict(r Resource) string {
	switch {
	case r.Action == Failed:
		return color.RedString("Error: %s", Plain(strings.Join(strings.Fields(r.Error), " ")))
	case r.Action == Create:
		return color.RedString("Would be created.")
	case r.Action == Delete:
		return color.RedString("Would be deleted.")
	case r.Action == Release:
		return color.GreenString("Would go from Kubernetes only; nothing changes in AWS.")
	case r.Action == Update && r.Adopt:
		return color.RedString("Would be adopted first.")
	case r.Action == Update:
		return ""
	case r.Adopt:
		return color.GreenString("Would be adopted. Nothing would be updated.")
	case r.ReadOnly:
		return color.GreenString("It is read-only. Nothing would be updated.")
	}
	return color.GreenString("Nothing would be updated.")
}

func writeRules(out io.Writer, title string, rules []string) {
	if len(rules) > 0 {
		fmt.Fprintln(out, "\n"+heading.Sprint(title))
	}
	for _, rule := range rules {
		fmt.Fprintln(out, "  "+showRule(rule))
	}
}

func writeDifferences(out io.Writer, title string, tint *color.Color, differences []Difference) {
	if len(differences) > 0 {
		fmt.Fprintln(out, "\n"+heading.Sprint(title))
	}
	line := func(label, text string) { fmt.Fprintf(out, "    %-9s %s\n", label+":", text) }
	for _, d := range differences {
		fmt.Fprintln(out, "  "+tint.Sprint(Plain(d.Path)))
		if d.Opaque {
			fmt.Fprintln(out, "    the controller's own comparison finds a difference here")
		} else {
			line("declared", showValue(d.Declared))
			line("live", showValue(d.Live))
		}
		if d.Learnt {
			line("learnt", "the live value is AWS's form of the declared one")
		}
		if len(d.Rules) > 0 {
			line("rule", showRule(strings.Join(d.Rules, ", ")))
		}
		if d.Suggested != "" {
			line("suggest", showRule(d.Suggested))
		}
	}
}

func showRule(rule string) string { return color.CyanString("%s", Plain(rule)) }

func showValue(value any) string {
	if value == nil {
		return "(absent)"
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // It is part of a spec, which came from JSON.
	return Plain(strings.TrimSpace(text.String()))
}

// Plain keeps text from a file or from AWS from acting on a terminal or starting a line of its own.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
