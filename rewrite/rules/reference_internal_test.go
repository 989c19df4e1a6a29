package rules

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEachFunctionIsAWord(t *testing.T) {
	for name := range functions {
		assert.True(t, slices.ContainsFunc(Words(), func(w Word) bool { return w.Name == name }), "reference.go lacks %s", name)
	}
}
