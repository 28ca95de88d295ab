//go:build real && linux

package servers

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

const requestTimeout = time.Minute

// A Client reaches a server as its administrator, without the bridge. Paths
// follow BaseURL. Its methods fail the test on a status that they do not expect.
type Client struct {
	BaseURL string
	// Authorization is the whole value of that header.
	Authorization string

	transport http.RoundTripper
}

type response struct {
	status int
	body   []byte
}

// Get returns the JSON at a path.
func (c *Client) Get(t testing.TB, path string) gjson.Result {
	t.Helper()
	return c.Send(t, http.MethodGet, path, "")
}

// Post sends JSON and returns the answer.
func (c *Client) Post(t testing.TB, path, body string) gjson.Result {
	t.Helper()
	return c.Send(t, http.MethodPost, path, body)
}

// Send is Post for any method. An empty body is left out.
func (c *Client) Send(t testing.TB, method, path, body string) gjson.Result {
	t.Helper()
	answer, err := c.fetch(method, path, body)
	if err != nil {
		t.Fatal(err)
	}
	return gjson.ParseBytes(answer)
}

// Download returns the bytes at a path.
func (c *Client) Download(t testing.TB, path string) []byte {
	t.Helper()
	answer, err := c.fetch(http.MethodGet, path, "")
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

// Exists reports whether a GET succeeds, as against answering 404.
func (c *Client) Exists(t testing.TB, path string) bool {
	t.Helper()
	answer, err := c.exchange(http.MethodGet, path, "")
	if err != nil {
		t.Fatal(err)
	}
	if answer.status == http.StatusNotFound {
		return false
	}
	if answer.status >= http.StatusMultipleChoices {
		t.Fatalf("GET %s: HTTP %d: %s", path, answer.status, answer.body)
	}
	return true
}

// probe returns an error unless a GET succeeds.
func (c *Client) probe(path string) error {
	_, err := c.fetch(http.MethodGet, path, "")
	return err
}

// fetch returns the body of a successful answer.
func (c *Client) fetch(method, path, body string) ([]byte, error) {
	answer, err := c.exchange(method, path, body)
	if err != nil {
		return nil, err
	}
	if answer.status >= http.StatusMultipleChoices {
		return nil, fmt.Errorf("%s %s: HTTP %d: %s", method, path, answer.status, answer.body)
	}
	return answer.body, nil
}

func (c *Client) exchange(method, path, body string) (response, error) {
	request, err := http.NewRequest(method, c.BaseURL+path, strings.NewReader(body))
	if err != nil {
		return response{}, err
	}
	if c.Authorization != "" {
		request.Header.Set("Authorization", c.Authorization)
	}
	if body != "" {
		request.Header.Set("Content-Type", "application/json")
	}
	client := http.Client{Transport: c.transport, Timeout: requestTimeout}
	answer, err := client.Do(request)
	if err != nil {
		return response{}, err
	}
	defer answer.Body.Close()
	content, err := io.ReadAll(answer.Body)
	return response{status: answer.StatusCode, body: content}, err
}
