package catalog

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
)

// A Binding builds an operation's request with its typed client.
type Binding func(c *Call) (*http.Request, error)

// A Call hands a Binding its checked arguments and its encoded body.
type Call struct {
	// Server is the base URL, ending in "/".
	Server      string
	ContentType string
	Body        io.Reader
	// Values holds the parameters not yet taken, by argument name. The bridge
	// adds those that a binding leaves.
	Values map[string]json.RawMessage
	// Inexact is set when a Go type could not hold a value digit for digit.
	// The bridge then builds the request from the catalog.
	Inexact bool
}

// Take moves the named argument, if present, into a typed variable.
func Take[T any](c *Call, name string, into *T) {
	value, ok := c.Values[name]
	if !ok {
		return
	}
	delete(c.Values, name)
	if json.Unmarshal(value, into) != nil {
		c.Inexact = true
		return
	}
	// Comparing through json.Number ignores how a string was escaped.
	var plain any
	decoder := json.NewDecoder(bytes.NewReader(value))
	decoder.UseNumber()
	_ = decoder.Decode(&plain)
	want, _ := json.Marshal(plain)
	got, _ := json.Marshal(into)
	c.Inexact = c.Inexact || !bytes.Equal(got, want)
}
