package renew

import (
	"context"
	"testing"
)

func TestARefusalCountsForTheSameValueReadAgain(t *testing.T) {
	isCurrent := false
	source := NewSource(func(_ context.Context, refused string) (*Token, error) {
		return &Token{Value: refused + "+", IsCurrent: func() bool { return isCurrent }}, nil
	}, 0)
	sent, _ := source.Get(t.Context())
	_, _ = source.Get(t.Context())
	isCurrent = true
	source.Discard(sent)
	if next, _ := source.Get(t.Context()); next.Value == sent.Value {
		t.Errorf("the refused token %q is given again", next.Value)
	}
}
