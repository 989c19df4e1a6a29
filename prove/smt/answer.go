package smt

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/gomlir/gomlir/mlir/apint"
)

// spareLength is by how many bytes an answer may exceed what was asked for.
const spareLength = 1 << 20

func unexpected(answer string) error { return fmt.Errorf("the solver says %.200q", answer) }

// readAnswer returns the next word or list that a solver prints, which should have at most length bytes.
func readAnswer(r *bufio.Reader, length int) (string, error) {
	var answer []byte
	for depth, blank := 0, true; ; {
		line, err := r.ReadSlice('\n')
		answer = append(answer, line...)
		depth += bytes.Count(line, []byte("(")) - bytes.Count(line, []byte(")"))
		blank = blank && len(bytes.TrimSpace(line)) == 0
		switch {
		case len(answer) > length+spareLength:
			return "", fmt.Errorf("the solver's answer goes on for more than %d MiB", (length+spareLength)>>20)
		case errors.Is(err, bufio.ErrBufferFull):
		case blank && err != nil:
			return "", fmt.Errorf("the solver ended without an answer: %w", err)
		case !blank && (depth <= 0 || err != nil || bytes.Contains(line, []byte("(error"))): // A message may hold any brackets.
			return string(bytes.TrimSpace(answer)), nil
		}
	}
}

// modelLength bounds the text that gives the values of some terms, with a digit for each bit.
func modelLength(wanted []*Term) (length int) {
	const nameAndBrackets = 64
	for _, t := range wanted {
		length += nameAndBrackets + t.sort.Width
	}
	return length
}

// readModel reads the answer to get-value: each name in order, and a constant of its term's sort.
func readModel(answer string, wanted []*Term, names []string) (Substitution, error) {
	words := strings.FieldsFunc(answer, func(r rune) bool { return r <= ' ' || r == '(' || r == ')' })
	model := Substitution{}
	for i, t := range wanted {
		if len(words) < 2 || words[0] != names[i] {
			return nil, unexpected(answer)
		}
		if model[t], words = readConstant(t, words[1:]); model[t] == nil {
			return nil, unexpected(answer)
		}
	}
	if len(words) > 0 {
		return nil, unexpected(answer)
	}
	return model, nil
}

// readConstant returns nil unless the words start with a constant of t's sort.
func readConstant(t *Term, words []string) (constant *Term, rest []string) {
	width, first := t.sort.Width, words[0]
	var digits string
	var base int
	switch {
	case width == 0 && (first == "true" || first == "false"):
		return t.builder.Bool(first == "true"), words[1:]
	case strings.HasPrefix(first, "#b") && len(first)-2 == width:
		digits, base, rest = first[2:], 2, words[1:]
	case strings.HasPrefix(first, "#x") && 4*(len(first)-2) == width:
		digits, base, rest = first[2:], 16, words[1:]
	case first == "_" && len(words) >= 3 && strings.HasPrefix(words[1], "bv") && words[2] == fmt.Sprint(width):
		digits, base, rest = words[1][2:], 10, words[3:]
	default:
		return nil, nil
	}
	n, ok := new(big.Int).SetString(digits, base)
	if !ok || width == 0 || n.Sign() < 0 || n.BitLen() > width {
		return nil, nil
	}
	return t.builder.Const(apint.FromBig(width, n)), rest
}
