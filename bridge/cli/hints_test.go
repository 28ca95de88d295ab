package cli

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

func TestEverySettingHasAHint(t *testing.T) {
	source, err := os.ReadFile("../../openapi/catalog/setting.go")
	if err != nil {
		t.Fatal(err)
	}
	constants := regexp.MustCompile(`Setting = "(.+)"`).FindAllStringSubmatch(string(source), -1)
	if len(constants) != len(hints) {
		t.Errorf("%d settings have %d hints", len(constants), len(hints))
	}
	for _, constant := range constants {
		hint := hints[catalog.Setting(constant[1])]
		if !strings.Contains(hint, "--") || !strings.HasSuffix(hint, ".") {
			t.Errorf("the hint for %q is not a sentence that names a flag: %q", constant[1], hint)
		}
	}
}
