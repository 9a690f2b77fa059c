package ignore_test

import (
	"fmt"

	"github.com/ack-ignore/ackignore/pkg/ignore"
)

func Example() {
	type group struct {
		Name   string `json:"name"`
		Weight int    `json:"weight"`
	}
	type listener struct {
		Port   int     `json:"port"`
		Groups []group `json:"groups"`
	}
	rules, err := ignore.Compile(&listener{}, "spec.groups[*].weight")
	if err != nil {
		panic(err)
	}

	declared := &listener{Port: 443, Groups: []group{{"blue", 99}, {"green", 1}}}
	live := &listener{Port: 80, Groups: []group{{"green", 70}, {"blue", 30}}}
	merged, err := rules.Merge(declared, live)
	fmt.Println(*merged.Desired, err)

	_, err = ignore.Compile(&listener{}, "spec.groups.weight")
	fmt.Println(err)
	// Output:
	// {443 [{blue 30} {green 70}]} <nil>
	// rule `spec.groups.weight` (line 1, column 13): spec.groups is a list; did you mean spec.groups[*].weight?
}
