package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDemo(t *testing.T) {
	var out strings.Builder
	require.NoError(t, demo(t.Context(), &out))
	assert.Regexp(t, `outsider's changes +DetachRolePolicy, UntagRole, UpdateRole +none`, out.String())
	assert.Regexp(t, `Tags in IAM +team=billing +org:cost-centre=42, team=billing`, out.String())

	readme, err := os.ReadFile("../../README.md")
	require.NoError(t, err)
	_, table, _ := strings.Cut(out.String(), "\n\n")
	assert.Contains(t, string(readme), table, "the README shows this run")
}
