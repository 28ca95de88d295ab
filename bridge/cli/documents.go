package cli

import (
	"maps"

	"github.com/spf13/pflag"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// DocumentFlags lets another program fetch a protected document as a bridge would.
// It has the flags for keys and certificates, and reads no LOGOS_* variable.
type DocumentFlags struct {
	api apiConfig
}

// Declare adds the flags.
func (d *DocumentFlags) Declare(flags *pflag.FlagSet) {
	declareKeys(flags, &d.api.credentials)
	declareTLS(flags, &d.api.tls)
}

// Fetch returns a Fetch that sends the credential to the document's origin alone.
func (d *DocumentFlags) Fetch(document string) (catalog.Fetch, error) {
	access, err := config{limits: bridge.DefaultLimits()}.readAccess(d.api)
	if err != nil {
		return nil, err
	}
	return newFetcher(access, "", document).fetch, nil
}

// DocumentHints returns a program's own hints, and those that name DocumentFlags.
func DocumentHints(own catalog.Hints) catalog.Hints {
	all := catalog.Hints{catalog.SetCredential: "Supply one with --key-env VAR, --key-command COMMAND or --header-env HEADER=VAR."}
	for _, setting := range []catalog.Setting{catalog.SetCertificates, catalog.SetAuthority, catalog.SetPin, catalog.SetPinOrAuthority} {
		all[setting] = hints[setting]
	}
	maps.Copy(all, own)
	return all
}
