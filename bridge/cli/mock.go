package cli

import (
	"fmt"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/logosmcp/logos-mcp/bridge/transport"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

func (s *settings) mockCommand() *cobra.Command {
	var address string
	command := &cobra.Command{
		Use: "mock", Short: "Run a mock of the API and print its base URL", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			cat, err := s.catalog(command.Context())
			if err != nil {
				return err
			}
			baseURL, serve, err := s.listenMock(cat, address)
			if err != nil {
				return err
			}
			fmt.Fprintln(command.OutOrStdout(), baseURL)
			s.follow(command.Context(), cat, func(*catalog.Catalog) error { return nil })
			return serve()
		},
	}
	command.Flags().StringVar(&address, "listen", "0", "`address` to listen on; a bare port means loopback, and 0 any free one")
	return command
}

// startMock serves the mock on loopback until the program ends.
func (s *settings) startMock(cat *catalog.Catalog) (baseURL string, err error) {
	baseURL, serve, err := s.listenMock(cat, "0")
	if err == nil {
		go func() { s.options.Logger.Error("the mock has stopped", "error", serve()) }()
	}
	return baseURL, err
}

func (s *settings) listenMock(cat *catalog.Catalog, address string) (baseURL string, serve func() error, err error) {
	handler, basePath, err := s.app.Mock(cat)
	if err != nil {
		return "", nil, err
	}
	s.mockAPI = &mockAPI{build: s.app.Mock, basePath: basePath}
	s.mockAPI.handler.Store(&handler)
	listener, err := transport.Listen(address, transport.HTTPOptions{})
	if err != nil {
		return "", nil, err
	}
	server := &http.Server{Handler: s.mockAPI, ReadHeaderTimeout: time.Minute}
	return "http://" + reachable(listener) + basePath, func() error { return server.Serve(listener) }, nil
}

// A mockAPI stays at one base URL while its document changes.
type mockAPI struct {
	build    func(*catalog.Catalog) (http.Handler, string, error)
	basePath string
	handler  atomic.Pointer[http.Handler]
}

func (m *mockAPI) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	(*m.handler.Load()).ServeHTTP(w, r)
}

// replace changes the mock before reload announces the new tools, and changes
// it back if that fails.
func (m *mockAPI) replace(cat *catalog.Catalog, reload func(*catalog.Catalog) error) error {
	inner, basePath, err := m.build(cat)
	if err != nil {
		return err
	}
	handler := inner
	if basePath != m.basePath {
		handler = http.StripPrefix(m.basePath, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			r = r.Clone(r.Context())
			r.URL.Path, r.URL.RawPath = basePath+r.URL.Path, basePath+r.URL.EscapedPath()
			inner.ServeHTTP(w, r)
		}))
	}
	old := m.handler.Swap(&handler)
	if err = reload(cat); err != nil {
		m.handler.Store(old)
	}
	return err
}

// reachable returns an address at which this machine finds the listener.
func reachable(listener net.Listener) string {
	if address, ok := listener.Addr().(*net.TCPAddr); ok && address.IP.IsUnspecified() {
		return fmt.Sprint("127.0.0.1:", address.Port)
	}
	return listener.Addr().String()
}
