package upstream

import (
	"context"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/logosmcp/logos-mcp/bridge/internal/renew"
)

// A KeySource fetches a key on first use, and again after a 401.
type KeySource struct {
	source *renew.Source
}

// NewKeySource returns a source that calls fetch, never twice at once. Fetch sets
// its own time limit, returns when its context ends, and keeps secrets out of its errors.
func NewKeySource(fetch func(context.Context) (string, error)) *KeySource {
	fetchToken := func(ctx context.Context, _ string) (*renew.Token, error) {
		output, err := fetch(ctx)
		if err != nil {
			return nil, err
		}
		key, err := keyIn(output)
		return &renew.Token{Value: key}, err
	}
	return &KeySource{source: renew.NewSource(fetchToken, 0)}
}

// Close ends a fetch that is running. A nil source has none.
func (s *KeySource) Close() {
	if s != nil {
		s.source.Stop(0)
	}
}

func (s *KeySource) key(ctx context.Context) (string, error) {
	token, err := s.source.Get(ctx)
	if err != nil {
		return "", err
	}
	return token.Value, nil
}

// keyIn does not guess which of several lines is the key, since another may be a
// secret that is not meant for this API.
func keyIn(output string) (string, error) {
	key := strings.TrimSpace(strings.TrimPrefix(output, "\uFEFF"))
	switch {
	case key == "":
		return "", errors.New("the key command printed nothing")
	case strings.ContainsAny(key, "\r\n"):
		return "", errors.New("the key command printed several lines, and must print the key alone")
	case strings.ContainsFunc(key, unicode.IsControl) || !utf8.ValidString(key):
		return "", errors.New("the key command printed a control character, or text that is not UTF-8")
	}
	return key, nil
}
