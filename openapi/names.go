package openapi

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/words"
)

// Clients add a prefix to a tool's name and cut the whole at about 60.
const (
	maxDerivedName = 48
	maxName        = 64
	hashLength     = len("_0000")
)

// assignNames gives every operation a unique name. Each party to a clash gets
// a hash, so that the order of the document does not matter.
func assignNames(operations []*operation, compounds ordered[compoundExtension]) error {
	uses := make(map[string]int, len(operations))
	var chosen []string
	for _, op := range operations {
		if op.extension.Name != "" {
			chosen = append(chosen, op.extension.Name)
		}
		for _, alias := range op.extension.Aliases {
			chosen = append(chosen, alias.name)
		}
	}
	for _, compound := range compounds {
		chosen = append(chosen, compound.name)
	}
	for _, name := range chosen {
		if len(name) > maxName || name == "" || strings.ContainsFunc(name, func(r rune) bool { return !isAlnum(r) && r != '_' && r != '-' }) {
			return fmt.Errorf("x-mcp: the name %q must be 1 to %d letters, digits, _ or -", name, maxName)
		}
		if uses[name]++; uses[name] > 1 {
			return fmt.Errorf("x-mcp: two tools are named %q", name)
		}
	}
	for _, op := range operations {
		if op.tool.Name = op.extension.Name; op.tool.Name == "" {
			if op.tool.Name = snake(op.Node.Get("operationId").Str()); op.tool.Name == "" {
				op.tool.Name = snake(op.String())
			}
			uses[op.tool.Name]++
		}
	}
	for _, op := range operations {
		// The generator writes a shortened name down, so that a filter cannot change it.
		if op.extension.Name != "" && strings.HasSuffix(op.extension.Name, "_"+hashOf(op.Identity)) {
			op.tool.Hash = hashOf(op.Identity)
		}
		if name := op.tool.Name; op.extension.Name == "" && (uses[name] > 1 || len(name) > maxDerivedName) {
			name = abridge(name, op.Operation, maxDerivedName-hashLength)
			for salt := ""; salt == "" || uses[op.tool.Name] > 1; salt += "+" {
				op.tool.Name = hashed(name, op.Identity+salt, maxDerivedName)
				uses[op.tool.Name]++
			}
			op.tool.Hash = strings.TrimPrefix(op.tool.Name[len(op.tool.Name)-hashLength:], "_")
		}
	}
	return nil
}

// hashed ends a name, cut if need be, in a short hash of its identity.
func hashed(name, identity string, limit int) string {
	return name[:min(len(name), limit-hashLength)] + "_" + hashOf(identity)
}

func hashOf(identity string) string {
	sum := sha256.Sum256([]byte(identity))
	return hex.EncodeToString(sum[:2])
}

func isAlnum(r rune) bool {
	return r >= 'A' && r <= 'Z' || r >= 'a' && r <= 'z' || r >= '0' && r <= '9'
}

// snake turns "getHTTPStatus" and "repos/list-tags" into snake_case.
func snake(text string) string {
	return strings.ToLower(strings.Join(words.ASCII(text), "_"))
}

// cleanName makes an argument name that clients accept: page[size] → page_size.
func cleanName(name string) string {
	parts := strings.FieldsFunc(name, func(r rune) bool { return !isAlnum(r) && r != '_' && r != '-' && r != '.' })
	clean := cmp.Or(strings.Join(parts, "_"), "arg")
	if len(clean) > maxName {
		// Both ends tell: filter.a.b.c.gte and filter.a.b.c.lte.
		return hashed(clean[:maxName/2-hashLength]+"_"+clean[len(clean)-maxName/2+1:], name, maxName)
	}
	return clean
}

// nameParameters cleans the names, and tells clashing ones apart by their
// place, or else by a number. The name "body" is kept free if asked.
func nameParameters(params []argument, reserveBody bool) {
	places := map[string]catalog.Place{}
	if reserveBody {
		places["body"] = catalog.WholeBody
	}
	shared := map[string]bool{}
	for _, p := range params {
		if place, seen := places[p.Name]; seen && place != p.In {
			shared[p.Name] = true
		}
		places[p.Name] = p.In
	}
	taken, numbers := map[string]bool{}, map[string]int{}
	// A name that needed no change has the first claim to itself.
	for _, unchanged := range []bool{true, false} {
		for i := range params {
			p := &params[i]
			if p.named || unchanged && (p.Name != p.Wire || shared[p.Name]) {
				continue
			}
			base := p.Name
			if shared[base] {
				base += "_" + string(p.In)
			}
			p.Name, p.named = cleanName(base), true
			for taken[p.Name] {
				numbers[base]++
				p.Name = cleanName(base + "_" + strconv.Itoa(1+numbers[base]))
			}
			taken[p.Name] = true
		}
	}
}

// resolveNames gives each tool that x-mcp names by its hash the name that it has now.
func resolveNames(cat *catalog.Catalog, operations []*operation, compounds ordered[compoundExtension]) {
	resolve := func(name *string) {
		tool := cat.Find(*name)
		if tool != nil {
			*name = tool.Name
		}
	}
	for _, op := range operations {
		if op.extension.Poll != nil {
			resolve(&op.extension.Poll.Tool)
			resolve(&op.extension.Poll.Cancel)
		}
	}
	for _, compound := range compounds {
		for i := range compound.value.Parts {
			resolve(&compound.value.Parts[i].value.Tool)
		}
		for i := range compound.value.Tools {
			resolve(&compound.value.Tools[i])
		}
	}
}
