package trust

import (
	"strings"
	"testing"
)

func TestAPinIsReadAsOpenSSLWritesIt(t *testing.T) {
	pin, err := ParsePin("sha256 Fingerprint=" + strings.Repeat("AB:", 31) + "CD")
	if err != nil || pin != strings.Repeat("ab", 31)+"cd" {
		t.Errorf("got %q, %v", pin, err)
	}
}
