package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/internal/upstream"
)

// constantHeaders reads the values of --header. Its errors quote none, since one
// may be a secret by mistake.
func (a apiConfig) constantHeaders() (map[string]string, error) {
	headers := map[string]string{}
	for _, entry := range a.headers {
		name, value, found := strings.Cut(entry, "=")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		if !found || strings.Contains(name, ":") {
			return nil, errors.New("--header takes NAME=VALUE, as in X-Api-Version=2022-11-28")
		}
		if err := upstream.CheckConstant(name, value, nil); err != nil {
			return nil, fmt.Errorf("--header: %w", err)
		}
		headers[name] = value
	}
	return headers, nil
}
