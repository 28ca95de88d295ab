//go:build external

package corpus

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/paging"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// An operation is paged if its document's prose says so. The names of parameters and
// fields, by which a convention is found, play no part in that.
var speaksOfPaging = regexp.MustCompile(`(?i)pagina|paging|(next|first|previous|which|requested|specific|current) page|page (number|of results|index|offset|token)|` +
	`(number of|how many) [^.]*skip|next (set|batch) of|continuation|(results|items|records|entries|objects) per page`)

const maxPagingDocument = 5 << 20

// A finding is what became of one paged operation.
type finding struct {
	provider, line string
	isFound        bool
}

func TestPagedOperationsHaveAConvention(t *testing.T) {
	names := append(documents(t, directory, maxPagingDocument), gitHub)
	if testing.Short() {
		names = documents(t, directory, 1<<20)[:200]
	}
	var mu sync.Mutex
	var findings []finding
	each(t, names, func(t *testing.T, name string, counts *tally) {
		cat, err := openapi.Load(t.Context(), catalog.Source{Location: locate(name)})
		if err != nil {
			t.Fatal(err)
		}
		provider, _, _ := strings.Cut(strings.TrimPrefix(name, directory+"/"), "/")
		for _, tool := range cat.Tools {
			isSaid := isPaged(tool)
			if !isSaid && tool.Detail().Paging == nil {
				continue
			}
			outcome, detail := describe(tool)
			if !isSaid {
				counts.add("only x-ms-pageable says paged: "+outcome, 1, name+" "+tool.Route())
				continue
			}
			if !answersInJSON(tool) {
				counts.add("paged, but the answer is not JSON", 1, name+" "+tool.Route())
				continue
			}
			counts.add(outcome, 1, name+" "+tool.Route())
			line := fmt.Sprintf("%s %s: %s %s", provider, tool.Route(), outcome, detail)
			mu.Lock()
			findings = append(findings, finding{provider: provider, line: line, isFound: strings.HasPrefix(outcome, "found")})
			mu.Unlock()
		}
	})
	report(t, findings)
}

func isPaged(tool *catalog.Tool) bool {
	if tool.Method != http.MethodGet && tool.Method != http.MethodPost {
		return false
	}
	for _, argument := range tree.Raw(string(tool.Detail().Input)).Get("properties").Members() {
		if speaksOfPaging.MatchString(argument.Value.Get("description").Str()) {
			return true
		}
	}
	return false
}

// answersInJSON is true too where the document does not say.
func answersInJSON(tool *catalog.Tool) bool {
	first, _, _ := strings.Cut(tool.Detail().Accept, ",")
	return first == "" || catalog.FormatOf(first) == catalog.JSON
}

// describe returns the outcome, and what it takes to judge whether that is right.
func describe(tool *catalog.Tool) (outcome, detail string) {
	var takes, gives []string
	for _, arg := range tool.Detail().Args {
		if arg.In != catalog.Path && arg.In != catalog.Header {
			takes = append(takes, arg.Name)
		}
	}
	for _, member := range tree.Read(string(tool.Shapes().Output)).Get("properties").Members() {
		gives = append(gives, member.Key+":"+member.Value.Get("type").Str()[:min(1, len(member.Value.Get("type").Str()))])
	}
	detail = fmt.Sprintf("| takes %.200s | gives %.160s", strings.Join(takes, " "), strings.Join(gives, " "))
	c, err := paging.NewPlan(tool).Describe(nil, nil)
	if err != nil {
		reason, _, _ := strings.Cut(err.Error(), " whether")
		return "missed: " + reason, detail
	}
	outcome = "found: " + string(c.Moves.Kind)
	if tool.Shapes().Output == nil {
		outcome += ", answer undescribed"
	}
	return outcome, fmt.Sprintf("[%s from %d, next %s%s%s, items %s] %s", c.Moves.Path, c.First, c.Next.Header, c.Next.Path, c.Key, c.Items, detail)
}

// report gives the share by operation and by provider, since three providers have most
// of the operations. Then it lists a find and a miss of each provider, for checking.
func report(t *testing.T, findings []finding) {
	order := func(f finding) uint32 {
		hash := fnv.New32a()
		_, _ = fmt.Fprint(hash, *seed, f.line)
		return hash.Sum32()
	}
	slices.SortFunc(findings, func(a, b finding) int { return cmp.Compare(order(a), order(b)) })
	paged, found := map[string]int{}, map[string]int{}
	samples := map[string]string{}
	for _, f := range findings {
		paged[f.provider]++
		if f.isFound {
			found[f.provider]++
		}
		samples[fmt.Sprint(f.isFound, f.provider)] = f.line
	}
	all, shares := 0, 0.0
	for provider, n := range paged {
		all += found[provider]
		shares += float64(found[provider]) / float64(n)
	}
	for _, key := range slices.Sorted(maps.Keys(samples)) {
		t.Log("sample: " + samples[key])
	}
	share := float64(all) / float64(len(findings))
	t.Logf("a convention is found for %d of %d paged operations (%.1f%%); the mean over %d providers is %.1f%%",
		all, len(findings), 100*share, len(paged), 100*shares/float64(len(paged)))
	if share < 0.85 && !testing.Short() {
		t.Errorf("a convention is found for only %.1f%% of paged operations", 100*share)
	}
}
