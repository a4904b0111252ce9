package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/filter"
	"github.com/siftdiff/siftdiff/prompt"
)

func TestTheAnswerThatIsAskedForFitsTheSchemaAndTheFilter(t *testing.T) {
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(prompt.AnswerSchema))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("answer.json", document))
	schema, err := compiler.Compile("answer.json")
	require.NoError(t, err)
	validate := func(text string) error {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		require.NoError(t, err)
		return schema.Validate(value)
	}

	sample := regexp.MustCompile(`(?m)^\{.*\}$`).FindString(prompt.Instructions)
	assert.NoError(t, validate(sample))
	assert.Error(t, validate(strings.Replace(sample, `"new"`, `"left"`, 1)))
	input, err := filter.Read(strings.NewReader(sample), filter.FormatSuggestions)
	require.NoError(t, err)
	require.Len(t, input.Suggestions, 1)
	read := input.Suggestions[0]
	assert.True(t, read.Path == "a.go" && read.Start == 3 && read.End == 4 && read.Quote != "" && read.Body != "", "%+v", read)
}
