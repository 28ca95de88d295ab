//go:build external

package search_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// A score sums how well requests that may need several operations were served.
type score struct{ requests, five, recall float64 }

// add counts an answer. Each need lists operations of which any one will do.
func (s *score) add(answer string, needs []string) {
	s.requests++
	var ranks []int
	for _, need := range needs {
		rank := rankOf(answer, strings.Split(need, " | "))
		if rank > 0 {
			ranks = append(ranks, rank)
		}
	}
	s.recall += float64(len(ranks)) / float64(len(needs))
	if len(ranks) > 0 && slices.Min(ranks) <= 5 {
		s.five++
	}
}

func (s score) percentages() (five, recall float64) {
	return 100 * s.five / s.requests, 100 * s.recall / s.requests
}

func (s score) String() string {
	five, recall := s.percentages()
	return fmt.Sprintf("%3.0f requests: top five %5.1f%%, recall at ten %5.1f%%", s.requests, five, recall)
}

// TestPublicSets scores the benchmarks in the folder LOGOS_SEARCH_SETS. Each has a
// subfolder of documents X.json and requests X.tsv. A line is a request, and then a tab
// and METHOD /path for each needed operation, with " | " between alternatives. Even lines
// were held back from tuning.
func TestPublicSets(t *testing.T) {
	folder := os.Getenv("LOGOS_SEARCH_SETS")
	if folder == "" {
		t.Skip("LOGOS_SEARCH_SETS names no folder")
	}
	for _, set := range []struct {
		name         string
		five, recall float64
	}{
		{name: "tldr", five: 90, recall: 94},
		{name: "restbench", five: 83, recall: 78},
		{name: "socbench-d", five: 99, recall: 85},
		{name: "wapiibench", five: 98, recall: 99},
	} {
		all, held := scoreSet(t, filepath.Join(folder, set.name))
		t.Logf("%-10s all %v; held back %v", set.name, all, held)
		five, recall := all.percentages()
		if five < set.five || recall < set.recall {
			t.Errorf("%s: want %.0f%% in the top five and a recall of %.0f%%", set.name, set.five, set.recall)
		}
	}
}

func scoreSet(t *testing.T, folder string) (all, held score) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(folder, "*.tsv"))
	if len(files) == 0 {
		t.Fatalf("%s has no requests", folder)
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		cat, err := openapi.Load(t.Context(), catalog.Source{Location: strings.TrimSuffix(file, ".tsv") + ".json"})
		if err != nil {
			t.Fatal(err)
		}
		server := serve(t, cat)
		for i, line := range slices.Collect(strings.Lines(string(data))) {
			cells := strings.Split(strings.TrimSpace(line), "\t")
			answer := server.Search(cells[0])
			all.add(answer, cells[1:])
			if i%2 == 1 {
				held.add(answer, cells[1:])
			}
		}
	}
	return all, held
}
