package clients

import (
	"cmp"
	"math"
	"unicode/utf16"
	"unicode/utf8"
)

// A Room is how much text a client passes on whole, in the units that it counts.
// A zero bound is no bound.
type Room struct {
	// UTF16 is the length of a JavaScript string, and Bytes that of UTF-8.
	UTF16, Bytes int
	// Escaped says that the text is counted as it is written in a JSON string.
	Escaped bool
}

// Chars returns the most characters that could fit.
func (r Room) Chars() int {
	return min(cmp.Or(r.UTF16, math.MaxInt32), cmp.Or(r.Bytes, math.MaxInt32))
}

// Load returns the share of the room that the text takes. Above 1 it does not fit.
func (r Room) Load(text string) float64 {
	units, bytes := 0, len(text)
	for _, character := range text {
		units += utf16.RuneLen(character)
		if r.Escaped && character < utf8.RuneSelf {
			extra := escapeCost(character)
			units += extra
			bytes += extra
		}
	}
	return max(share(units, r.UTF16), share(bytes, r.Bytes))
}

// escapeCost returns how much longer a character is in a JSON string.
func escapeCost(character rune) int {
	switch character {
	case '"', '\\', '\n', '\r', '\t', '\b', '\f':
		return len(`\`)
	}
	if character < ' ' {
		return len(`\u0000`) - 1
	}
	return 0
}

func share(size, bound int) float64 {
	if bound == 0 {
		return 0
	}
	return float64(size) / float64(bound)
}
