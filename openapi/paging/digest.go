package paging

import (
	"cmp"
	"crypto/sha256"
	"fmt"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// A digest stands for a page or a position, so that a walk keeps neither.
type digest [sha256.Size]byte

// fingerprintOf goes by the items' ids if each has its own, since a page that is sent
// again may differ in a counter or a signed URL.
func fingerprintOf(items *tree.Node) digest {
	ids := map[string]bool{}
	hash := sha256.New()
	for _, item := range items.Items() {
		id := idOf(item.Value)
		if id == "" || ids[id] || len(items.Items()) == 1 {
			return sha256.Sum256([]byte(items.String()))
		}
		ids[id] = true
		_, _ = fmt.Fprintln(hash, id)
	}
	return digest(hash.Sum(nil))
}

// idOf opens a copy, so that the item itself passes on byte for byte.
func idOf(item *tree.Node) string {
	opened := item.Clone()
	return cmp.Or(opened.Get("id"), opened.Get("Id"), opened.Get("uuid")).Plain()
}

func (p *Plan) positionOf(arguments *tree.Node) digest {
	hash := sha256.New()
	for _, parameter := range p.parameters {
		_, _ = fmt.Fprintf(hash, "%q", parameter.valueIn(arguments).Plain())
	}
	return digest(hash.Sum(nil))
}
