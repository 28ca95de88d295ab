// Package docs_test holds the manual to the product.
package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/tests/internal/harness"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func pages() []string {
	top, _ := filepath.Glob(filepath.Join(harness.Root(), "*.md"))
	manual, _ := filepath.Glob(filepath.Join(harness.Root(), "docs", "*.md"))
	return append(top, manual...)
}

// blocks returns the language and the text of each fenced block.
func blocks(page string) [][]string {
	return regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$").FindAllStringSubmatch(page, -1)
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range pages() {
		for _, link := range regexp.MustCompile(`\]\(([^:#)]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(read(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			text, err := os.ReadFile(target)
			slugs := regexp.MustCompile(`[^\w\n#-]`).ReplaceAllString(strings.ReplaceAll(strings.ToLower(string(text)), " ", "-"), "")
			if err != nil || link[2] != "" && !strings.Contains(slugs, "#-"+link[2]+"\n") {
				t.Errorf("%s: %s leads nowhere", filepath.Base(page), link[0])
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	_, table, _ := strings.Cut(read(t, filepath.Join(harness.Root(), "README.md")), "\n## Docs\n")
	for _, page := range pages() {
		if filepath.Base(filepath.Dir(page)) == "docs" && !strings.Contains(table, "](docs/"+filepath.Base(page)+")") {
			t.Errorf("the README's table lacks %s", filepath.Base(page))
		}
	}
}

func TestGoExamplesAreQuotedFromATest(t *testing.T) {
	code := read(t, filepath.Join(harness.Root(), "bridge", "handwritten_test.go"))
	for _, page := range pages() {
		for _, block := range blocks(read(t, page)) {
			if block[1] == "go" && !strings.Contains(code, block[2]) {
				t.Errorf("bridge/handwritten_test.go lacks:\n%s", block[2])
			}
		}
	}
}

func TestNoCommandStandsInABlockThatIsNotRun(t *testing.T) {
	command := regexp.MustCompile(`(?m)^(\$ )?logos-mcp(-gen)? `)
	for _, page := range pages() {
		for _, block := range blocks(read(t, page)) {
			if block[1] != "sh" && block[1] != "console" && command.MatchString(block[2]) {
				t.Errorf("%s does not run:\n%s", filepath.Base(page), block[2])
			}
		}
	}
}

// The page of flags is generated from the command line, so it knows them all.
func TestEveryFlagInTheManualExists(t *testing.T) {
	known := read(t, filepath.Join(harness.Root(), "docs", "flags.md")) + "`--help` `--main` `--check` `--out`"
	for _, page := range pages() {
		for _, flag := range regexp.MustCompile("[ `](--[a-z][a-z-]*)").FindAllStringSubmatch(read(t, page), -1) {
			if !strings.Contains(known, "`"+flag[1]+"`") && !strings.Contains(known, "`"+flag[1]+" ") {
				t.Errorf("%s names %s, which no command takes", filepath.Base(page), flag[1])
			}
		}
	}
}
