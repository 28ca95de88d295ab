package watch

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

const (
	pollTimeout = 30 * time.Second
	// maxBytes is more than any document that loads.
	maxBytes = 256 << 20
)

// A Remote fetches documents and remembers which version of each it saw. It is
// not safe for concurrent use.
type Remote struct {
	get      Get
	versions map[string]*version
}

// Get GETs a URL with further headers.
type Get func(ctx context.Context, location string, header http.Header) (*http.Response, error)

type version struct {
	status     int
	conditions http.Header
	content    hash.Hash
}

// NewRemote returns a Remote that has seen nothing.
func NewRemote(get Get) *Remote { return &Remote{get, map[string]*version{}} }

// Fetch is a catalog.Fetch.
func (r *Remote) Fetch(ctx context.Context, location string) (*http.Response, error) {
	response, err := r.get(ctx, location, nil)
	if err != nil {
		return nil, err
	}
	v := &version{response.StatusCode, conditions(response.Header), sha256.New()}
	response.Body, r.versions[location] = &hashingBody{response.Body, v}, v
	return response, nil
}

type hashingBody struct {
	io.ReadCloser
	*version
}

func (b *hashingBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.content.Write(p[:n])
	if err != nil && !errors.Is(err, io.EOF) {
		b.conditions = nil // they stand for bytes that never came
	}
	return n, err
}

func conditions(h http.Header) http.Header {
	if tag := h.Get("ETag"); tag != "" {
		return http.Header{"If-None-Match": {tag}}
	}
	// A time in the present second would hide a second save within it.
	if modified := h.Get("Last-Modified"); modified != "" && modified != h.Get("Date") {
		return http.Header{"If-Modified-Since": {modified}}
	}
	return nil
}

// changed reports whether any URL now differs from what Fetch got.
func (r *Remote) changed(ctx context.Context, locations []string) (bool, error) {
	var problems []error
	for _, location := range locations {
		u, err := url.Parse(location)
		if err != nil || !catalog.IsURL(location) {
			continue
		}
		changed, err := r.poll(ctx, location)
		if changed {
			return true, nil
		}
		if e, ok := errors.AsType[*url.Error](err); ok {
			err = e.Err // without the URL's query
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", catalog.Display(u), err))
		}
	}
	return false, errors.Join(problems...)
}

func (r *Remote) poll(ctx context.Context, location string) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, pollTimeout)
	defer cancel()
	known := r.versions[location]
	if known == nil {
		known = &version{content: sha256.New()}
	}
	response, err := r.get(ctx, location, known.conditions)
	if err != nil {
		return false, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return response.StatusCode != http.StatusNotModified && response.StatusCode != known.status, nil
	}
	content := sha256.New()
	if _, err := io.Copy(content, io.LimitReader(response.Body, maxBytes)); err != nil {
		return false, err
	}
	if !bytes.Equal(content.Sum(nil), known.content.Sum(nil)) {
		return true, nil
	}
	known.conditions = conditions(response.Header)
	return false, nil
}
