package doctor

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/diff"
)

// These bound the reads whose answers are held against their schemas.
const (
	maxSamples    = 24
	samplesAtOnce = 4
)

// A sample is what came of holding one read's answer against its schema.
type sample struct {
	tool    *catalog.Tool
	misfits []string
	// skipped says why there was nothing to compare.
	skipped string
	failure *call.Error
}

// samples tries the first few reads. It goes on to those that no live document vouches
// for, since only an answer can show that one of their fields has changed.
func (p Patient) samples(ctx context.Context, undescribed []*catalog.Tool) []sample {
	var samples []sample
	for i, t := range reads(p.Tools()) {
		isWanted := i < maxProbes || slices.Contains(undescribed, t)
		if isWanted && diff.DescribesAnswer(t) && len(samples) < maxSamples {
			samples = append(samples, sample{tool: t})
		}
	}
	slots := make(chan struct{}, samplesAtOnce)
	var all sync.WaitGroup
	for i := range samples {
		slots <- struct{}{}
		all.Go(func() {
			samples[i] = p.sample(ctx, samples[i].tool)
			<-slots
		})
	}
	all.Wait()
	return samples
}

func (p Patient) sample(ctx context.Context, t *catalog.Tool) sample {
	var arguments json.RawMessage
	if t.Detail().Fields != "" || p.Catalog().Fields != "" {
		arguments = json.RawMessage(`{"_fields":"*"}`)
	}
	result := p.Call(ctx, t.Name, arguments)
	switch {
	case result.IsError:
		failure := call.Classify(result.Err)
		return sample{tool: t, skipped: failure.Heading(), failure: failure}
	case !gjson.Valid(result.Text):
		return sample{tool: t, skipped: "not JSON"}
	case result.Text == "null" || result.Text == "[]":
		return sample{tool: t, skipped: "empty"}
	}
	return sample{tool: t, misfits: misfits(t.Shapes().Output, result.Text)}
}

func (s sample) isNotFound() bool { return s.failure != nil && s.failure.Status == http.StatusNotFound }

func (s sample) isMisfit() bool { return s.misfits != nil }

// judgeAnswers reports the samples, and the undescribed tools that they leave unchecked.
func judgeAnswers(samples []sample, undescribed []*catalog.Tool) []Finding {
	var findings []Finding
	var fitting int
	var skipped []string
	for _, s := range samples {
		switch {
		case s.failure != nil && s.failure.Status >= http.StatusInternalServerError:
			findings = append(findings, Finding{
				Level:   Warning,
				Check:   "answers",
				Message: s.tool.Name + ": could not compare its answer: " + s.skipped,
				Advice:  "See the API's own log.",
				topic:   "reads gave a server error",
				subject: s.tool.Name,
			})
		case s.skipped != "":
			skipped = append(skipped, s.tool.Name+" ("+s.skipped+")")
		case s.isMisfit():
			findings = append(findings, Finding{
				Level:   Warning,
				Check:   "answers",
				Message: s.tool.Name + ": the answer does not fit its schema: " + listed(s.misfits, "; "),
				Advice:  update + ".",
				topic:   "answers do not fit their schemas",
				subject: s.tool.Name + " (" + s.misfits[0] + ")",
			})
		default:
			fitting++
		}
	}
	if fitting > 0 {
		message := fmt.Sprintf("%d of %d probed answers match the served schemas", fitting, len(samples))
		findings = slices.Insert(findings, 0, Finding{Level: OK, Check: "answers", Message: message})
	}
	var uncalled []string
	for _, t := range undescribed {
		if !slices.ContainsFunc(samples, func(s sample) bool { return s.tool == t }) {
			uncalled = append(uncalled, t.Name)
		}
	}
	findings = append(findings, notCompared(skipped, "gave nothing to compare")...)
	return append(findings, notCompared(uncalled, "not called, and not described by a live document")...)
}

func notCompared(tools []string, why string) []Finding {
	if tools == nil {
		return nil
	}
	lead := fmt.Sprintf("could not compare %d (%s): ", len(tools), why)
	return []Finding{{
		Level:   Info,
		Check:   "answers",
		Message: lead + strings.Join(tools, ", "),
		Advice:  "To see such an answer, use the call command.",
		brief:   lead + listed(tools, ", "),
	}}
}
