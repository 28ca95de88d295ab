package pages

import (
	"fmt"
	"slices"
	"strings"

	"github.com/logosmcp/logos-mcp/bridge/call"
	"github.com/logosmcp/logos-mcp/bridge/internal/response"
	"github.com/logosmcp/logos-mcp/openapi/paging"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// noteNext gives the next page's arguments, in place of the notes that they come from.
func noteNext(c *call.Call, answer *call.Answer, outlook paging.Outlook) {
	changes := tree.Raw(string(outlook.Changes))
	answer.Notes = slices.DeleteFunc(answer.Notes, func(note call.Note) bool { return isLink(note) || repeats(note, changes) })
	if c.View.Offset > 0 {
		changes.Set(call.OffsetArgument, tree.Raw("0"))
	}
	how := fmt.Sprintf("call again with the same arguments plus %s", changes)
	if c.Role == call.AsPart {
		// The model has not seen a part's tool or its arguments.
		how = fmt.Sprintf("call %s with %s", c.Tool.Name, outlook.Next)
	}
	if outlook.AssumesOne {
		how += " (1 if pages count from 0)"
	}
	text := response.NextPage + how
	if outlook.Likely {
		text = "Next page, if any: " + how
	}
	answer.Notes = append(answer.Notes, call.Note{Text: text, Kind: call.Cursor})
}

// noteLink respells the note of a link that cannot be turned into arguments.
func noteLink(answer *call.Answer, link string) {
	for i, note := range answer.Notes {
		if isLink(note) {
			answer.Notes[i].Text = response.NextPage + link
		}
	}
}

func isLink(note call.Note) bool { return strings.HasPrefix(note.Text, response.NextPage) }

// repeats reports the note of a header, such as X-Next-Cursor, whose value is among the changes.
func repeats(note call.Note, changes *tree.Node) bool {
	name, value, _ := strings.Cut(note.Text, ": ")
	name = strings.ToLower(name)
	leadsOn := strings.Contains(name, "next") || strings.Contains(name, "continu")
	return leadsOn && slices.ContainsFunc(changes.Members(), func(change tree.Member) bool { return change.Value.Str() == value })
}
