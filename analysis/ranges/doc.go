// Package ranges tells which bits of an integer are known, and between which signed and unsigned bounds it lies.
// It understands the ops that package opcode describes, and those that are an [Inferrer].
//
// [Of] and [At] look at the code near one value and remember nothing, so a pattern may call them between any two edits.
// [Analyze] looks at all code once. [Transfer] works on facts alone, without IR.
//
// # Poison and undef
//
// A [Fact] says of a value, or of each of its elements, that it is poison or else one of the fact's numbers. Where
// undef leaves a choice, that holds for every choice. So a fact may rest on a flag such as nsw, and it never shows that a
// value is not poison:
//
//   - An op that gives poison for a poison operand may be replaced by one that agrees with it on the fact's numbers,
//     provided that the new op is not undefined on poison where the old one was defined.
//   - A divisor whose fact lacks zero may still be poison, so its division may not be moved to where it would not have run.
//   - Nothing is known of a frozen value, whatever is known of the operand.
//
// A branch on poison or undef is undefined behaviour, so its condition holds in the code that it leads to. A select is
// no branch, and its condition tells nothing about its other operands.
package ranges
