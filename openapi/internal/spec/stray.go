package spec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// The fields of the root and of an operation, in any version of OpenAPI or Swagger.
const (
	rootFields = `openapi swagger $self info jsonSchemaDialect servers host basePath schemes consumes produces paths webhooks
		components definitions parameters responses securityDefinitions security tags externalDocs`
	operationFields = `$ref tags summary description externalDocs operationId consumes produces parameters requestBody responses
		callbacks schemes deprecated security servers`
)

// strayKeys warns of what an update puts on the root or an operation, and nothing reads.
// It is most often a key of x-mcp, and so may be a guard.
func (d *Document) strayKeys(m match, update *tree.Node) (warnings []string) {
	known := strings.Fields(d.fieldsOf(m))
	for _, member := range update.Members() {
		if len(known) > 0 && !strings.HasPrefix(member.Key, "x-") && !slices.Contains(known, member.Key) {
			warnings = append(warnings, fmt.Sprintf("an overlay's key %q has no effect; does it belong under x-mcp?", member.Key))
		}
	}
	return warnings
}

// fieldsOf is empty for any node but the root and an operation.
func (d *Document) fieldsOf(m match) string {
	if len(m) == 1 {
		return rootFields
	}
	isMatched := func(member tree.Member) bool { return isMethod(member.Key) && member.Value == m.node() }
	if len(m) == 4 && m[1] == d.Root.Get("paths") && slices.ContainsFunc(m[2].Members(), isMatched) {
		return operationFields
	}
	return ""
}
