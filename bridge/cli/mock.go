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

func mockCommand(p *parser) *cobra.Command {
	var address string
	command := &cobra.Command{
		Use: "mock [MOUNT]", Short: "Run a mock of the API and print its base URL", Args: cobra.MaximumNArgs(1),
		RunE: p.runOnOne(func(c config, command *cobra.Command) error {
			cat, loader, err := c.loadAPI(command.Context(), c.api)
			if err != nil {
				return err
			}
			mock, err := listenMock(c.app, cat, address)
			if err != nil {
				return err
			}
			fmt.Fprintln(command.OutOrStdout(), mock.baseURL())
			if c.watch {
				loader.watch(command.Context(), cat, mock.replace, newLogger(c.logLevel))
			}
			return mock.serve()
		}),
	}
	command.Flags().StringVar(&address, "listen", "0", "`address` to listen on; a bare port means loopback, and 0 any free one")
	return command
}

// A mockAPI stays at one base URL while its document changes.
type mockAPI struct {
	build    func(*catalog.Catalog) (http.Handler, string, error)
	listener net.Listener
	basePath string
	handler  atomic.Pointer[http.Handler]
}

func listenMock(app App, cat *catalog.Catalog, address string) (*mockAPI, error) {
	handler, basePath, err := app.Mock(cat)
	if err != nil {
		return nil, err
	}
	listener, err := transport.Listen(address, transport.HTTPOptions{})
	if err != nil {
		return nil, err
	}
	mock := &mockAPI{build: app.Mock, listener: listener, basePath: basePath}
	mock.handler.Store(&handler)
	return mock, nil
}

func (m *mockAPI) baseURL() string { return "http://" + reachable(m.listener) + m.basePath }

// serve answers until the program ends.
func (m *mockAPI) serve() error {
	server := &http.Server{Handler: m, ReadHeaderTimeout: time.Minute}
	return server.Serve(m.listener)
}

func (m *mockAPI) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	(*m.handler.Load()).ServeHTTP(w, r)
}

func (m *mockAPI) replace(cat *catalog.Catalog) error {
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
	m.handler.Store(&handler)
	return nil
}

// replaceBefore changes the mock before reload announces the new tools, and
// changes it back if that fails.
func (m *mockAPI) replaceBefore(reload reloadFunc) reloadFunc {
	return func(cat *catalog.Catalog) error {
		old := m.handler.Load()
		if err := m.replace(cat); err != nil {
			return err
		}
		err := reload(cat)
		if err != nil {
			m.handler.Store(old)
		}
		return err
	}
}

// reachable returns an address at which this machine finds the listener.
func reachable(listener net.Listener) string {
	if address, ok := listener.Addr().(*net.TCPAddr); ok && address.IP.IsUnspecified() {
		return fmt.Sprint("127.0.0.1:", address.Port)
	}
	return listener.Addr().String()
}
