package spec

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/parse"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

const fetchTimeout = time.Minute

var errTooLarge = fmt.Errorf("larger than the limit of %d MiB", parse.MaxSize>>20)

// A file is one parsed file or URL.
type file struct {
	url  *url.URL
	node *tree.Node
	text string
	// names is set for a document, and not for an overlay.
	names *identities
}

type reader struct {
	ctx   context.Context
	fetch catalog.Fetch
	files []string
	// size counts the bytes read.
	size int
}

// locate turns what a user typed into an absolute URL.
func locate(location string) *url.URL {
	if u, err := url.Parse(location); err == nil && (catalog.IsURL(location) || u.Scheme == "file") {
		return u
	}
	path, _ := filepath.Abs(location)
	return &url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
}

func localPath(u *url.URL) string {
	if path := strings.TrimPrefix(u.Path, "/"); filepath.VolumeName(path) != "" {
		return filepath.FromSlash(path)
	}
	return filepath.FromSlash(u.Path)
}

// display leaves out the parts of a URL that can hold a secret.
func display(location string) string {
	if u, err := url.Parse(location); err == nil && catalog.IsURL(location) {
		return catalog.Display(u)
	}
	return location
}

func (r *reader) source(source catalog.Source) (file, error) {
	if source.Document == nil {
		return r.read(locate(source.Location))
	}
	return r.parse(locate(source.Location), bytes.NewReader(source.Document), int64(len(source.Document)))
}

func (r *reader) read(u *url.URL) (file, error) {
	if u.Scheme != "file" {
		return r.download(u)
	}
	r.files = append(r.files, localPath(u))
	f, err := os.Open(localPath(u))
	if err != nil {
		return file{}, cause(err)
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return file{}, cause(err)
	}
	return r.parse(u, f, info.Size())
}

func (r *reader) download(u *url.URL) (file, error) {
	r.files = append(r.files, u.String())
	ctx, cancel := context.WithTimeout(r.ctx, fetchTimeout)
	defer cancel()
	fetch := r.fetch
	if fetch == nil {
		fetch = plainFetch
	}
	response, err := fetch(ctx, u.String())
	if err != nil {
		return file{}, cause(err)
	}
	defer response.Body.Close()
	if target, err := response.Location(); err == nil && response.StatusCode/100 == 3 {
		return file{}, fmt.Errorf("HTTP %d: moved to another origin; if you trust it, use %s", response.StatusCode, display(target.String()))
	}
	switch response.StatusCode {
	case http.StatusOK:
		return r.parse(response.Request.URL, response.Body, response.ContentLength)
	case http.StatusUnauthorized, http.StatusForbidden:
		return file{}, catalog.SetCredential.Errorf("HTTP %s: the document needs a credential, and one is sent only to the API's origin", response.Status)
	}
	return file{}, fmt.Errorf("HTTP %s", response.Status)
}

func plainFetch(ctx context.Context, location string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, location, nil)
	if err != nil {
		return nil, err
	}
	return (&http.Client{CheckRedirect: catalog.StayOnOrigin}).Do(request)
}

func (r *reader) parse(u *url.URL, in io.Reader, size int64) (file, error) {
	if size > parse.MaxSize {
		return file{}, errTooLarge
	}
	text := transform.NewReader(bufio.NewReaderSize(in, 64<<10), unicode.BOMOverride(transform.Nop))
	limited := &io.LimitedReader{R: text, N: parse.MaxSize + 1}
	data, err := parse.Read(limited, int(max(size, 0)))
	r.size += parse.MaxSize + 1 - int(limited.N)
	if err != nil {
		return file{}, cause(err)
	}
	if limited.N == 0 {
		return file{}, errTooLarge
	}
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("<")) {
		return file{}, errors.New("not an OpenAPI document but HTML or XML: use the JSON or YAML behind the page")
	}
	node, json, err := parse.Tree(data)
	return file{url: u, node: node, text: json}, err
}

// cause drops the path or URL from an error; callers name it their own way.
func cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*url.Error](err); ok {
		return e.Err
	}
	return err
}
