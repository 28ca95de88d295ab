package upstream

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/logosmcp/logos-mcp/bridge/internal/secret"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// setHeaders gathers the headers that go with every request.
func (c *Client) setHeaders(constants map[string]string, schemes []catalog.Scheme) error {
	c.headers, c.constants = http.Header{}, http.Header{}
	for name, value := range c.credentials.Headers {
		c.headers.Set(name, value)
		if secret.IsPlain(name, value) {
			c.constants.Set(name, value)
		}
	}
	for name, value := range constants {
		if err := CheckConstant(name, value, schemes); err != nil {
			return err
		}
		if c.headers.Get(name) != "" {
			return fmt.Errorf("the header %s is set twice", name)
		}
		c.headers.Set(name, value)
		c.constants.Set(name, value)
	}
	return nil
}

// CheckConstant refuses a header that cannot be sent, or that plainly holds a
// credential. Its errors never quote the value.
func CheckConstant(name, value string, schemes []catalog.Scheme) error {
	if !httpguts.ValidHeaderFieldName(name) {
		return errors.New("a header's name may hold only letters, digits and signs such as -")
	}
	if value == "" || !httpguts.ValidHeaderFieldValue(value) {
		return fmt.Errorf("the header %s is empty, or holds a control character", name)
	}
	if secret.IsCredential(name, value) || carriesScheme(name, schemes) {
		return catalog.SetSecretHeader.Errorf("the header %s holds a credential, and a constant is not kept secret", name)
	}
	return nil
}

func carriesScheme(name string, schemes []catalog.Scheme) bool {
	return slices.ContainsFunc(schemes, func(s catalog.Scheme) bool { return s.In == catalog.Header && strings.EqualFold(s.Key, name) })
}
