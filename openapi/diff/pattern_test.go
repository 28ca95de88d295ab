package diff_test

import (
	"fmt"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi/diff"
)

// If patterns were compared as text, each of these widenings would be reported
// as a breaking change. If they were ignored, no narrowing would be.
func TestAWiderPatternIsNoBreak(t *testing.T) {
	for narrow, wide := range map[string]string{
		`^[a-z0-9]+$`:                    `^[a-z0-9_-]+$`,
		`^[a-f0-9]{40}$`:                 `^(?:[a-f0-9]{40}|[a-f0-9]{64})$`,
		`^\w{1,64}$`:                     `^\w{1,128}$`,
		`^arn:aws:s3:::.+$`:              `^arn:aws(-[a-z]+)*:s3:::.+$`,
		`^v\d+\.\d+$`:                    `^v?\d+\.\d+(\.\d+)?$`,
		`^\d{4}-\d{2}-\d{2}$`:            `^\d{4}-\d{2}-\d{2}`,
		`^https://[a-z.]+/(issue|pull)$`: `^https?://\S+$`,
	} {
		const schema = "{type: string, pattern: '%s'}"
		before := load(t, taking(fmt.Sprintf(schema, narrow)))
		after := load(t, taking(fmt.Sprintf(schema, wide)))
		expect(t, diff.Tools(before, after), "")
		expect(t, diff.Tools(after, before), fmt.Sprintf("!a: argument x now has pattern %q (was %q)", narrow, wide))
	}
}
