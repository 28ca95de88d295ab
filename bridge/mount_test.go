package bridge_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/logosmcp/logos-mcp/bridge"
	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// mountOffice returns an office's API, and a mount of it whose key begins with its name.
func mountOffice(t *testing.T, name string) (*office, bridge.Mount) {
	t.Helper()
	o := &office{t: t}
	o.answer("application/json", `{"id":"n1"}`)
	cat, err := openapi.Load(t.Context(), catalog.Source{Location: "testdata/office.yaml"})
	o.must(err)
	options := bridge.Options{HTTPClient: &http.Client{Transport: o}, Credentials: bridge.Credentials{Key: name + "-" + officeKey}}
	return o, bridge.Mount{Name: name, Catalog: cat, Options: options}
}

func (o *office) serveMounts(options bridge.Options, mounts ...bridge.Mount) {
	o.t.Helper()
	var err error
	o.Bridge, err = bridge.NewMounted(mounts, options)
	o.must(err)
	o.t.Cleanup(func() { _ = o.Close() })
}

func TestAMountsCompoundsAndResourcesStayWithIt(t *testing.T) {
	throughEach(t, doorways, func(t *testing.T, way doorway) {
		east, eastMount := mountOffice(t, "east")
		west, westMount := mountOffice(t, "west_2")
		east.serveMounts(bridge.Options{}, eastMount, westMount)
		client := east.visit(way, nil)

		client.call("west_2_replace_note", `{"id":"n1","text":"new"}`)
		if len(west.requests) != 3 {
			t.Errorf("the API got %q, want the compound's three parts", west.requests)
		}
		west.requests = nil
		_, err := client.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "west-2+office://notes/n7"})
		east.must(err)
		west.sent("GET /notes/n7")
		east.sent()
	})
}

func TestAScriptCannotCarryOneMountsKeyToAnother(t *testing.T) {
	east, eastMount := mountOffice(t, "east")
	west, westMount := mountOffice(t, "west")
	east.answer("application/json", `{"echo":"east-`+officeKey+`","other":"west-`+officeKey+`"}`)
	east.serveMounts(bridge.Options{Scripts: bridge.ScriptsOn}, eastMount, westMount)

	script := `{"script":"const note = await call('east_get_note', {id: 'n1'}); await call('west_get_note', {id: note.echo}); return note"}`
	east.has(east.visit(newStdio, nil).call("call_read", script), `{"echo":"[masked]","other":"[masked]"}`)
	east.lacks(strings.Join(west.requests, "\n"), officeKey)
}

func TestOnlyTheMountThatAsksNeedsApproval(t *testing.T) {
	east, eastMount := mountOffice(t, "east")
	west, westMount := mountOffice(t, "west")
	westMount.Options.Confirm = bridge.ConfirmWrites
	east.serveMounts(bridge.Options{Scripts: bridge.ScriptsOn}, eastMount, westMount)

	east.Call(t.Context(), "east_remove_note", []byte(`{"id":"n1"}`))
	east.sent("DELETE /notes/n1")
	direct := east.Call(t.Context(), "west_remove_note", []byte(`{"id":"n1"}`))
	scripted := east.Call(t.Context(), "call_write", []byte(`{"script":"return call('west_remove_note', {id: 'n1'})","tools":["west_remove_note"]}`))
	if !direct.IsError || !scripted.IsError {
		t.Errorf("got %q and %q, want two refusals", direct.Text, scripted.Text)
	}
	west.sent()
}

func TestAMountThatFailsIsLeftOut(t *testing.T) {
	east, eastMount := mountOffice(t, "east")
	_, mistyped := mountOffice(t, "west")
	mistyped.Options.Filter.Exclude = []string{"no_such_tool"}
	east.serveMounts(bridge.Options{}, bridge.Mount{Name: "gone", Err: errors.New("no document")}, mistyped, eastMount)

	unmounted := east.Unmounted()
	if len(unmounted) != 2 {
		t.Fatalf("got %v, want two mounts left out", unmounted)
	}
	east.has(unmounted[0].Err.Error(), "the mount gone: no document")
	east.has(unmounted[1].Err.Error(), "the mount west", "no_such_tool")
	client := east.visit(oldStdio, nil)
	east.has(client.InitializeResult().Instructions, "Could not be loaded: gone, west.")
	east.has(client.call("gone_get_note", `{"id":"n1"}`), "the mount gone could not be loaded")
	east.has(client.call("east_get_note", `{"id":"n1"}`), `"n1"`)
}

func TestReloadMountLeavesTheOthers(t *testing.T) {
	east, eastMount := mountOffice(t, "east")
	west, westMount := mountOffice(t, "west")
	east.serveMounts(bridge.Options{}, eastMount, westMount)

	smaller := *westMount.Catalog
	smaller.Tools = []*catalog.Tool{smaller.Tool("get_note")}
	east.must(east.ReloadMount("west", &smaller))

	client := east.visit(newStdio, nil)
	east.has(client.call("west_remove_note", `{"id":"n1"}`), "there is no tool")
	client.call("west_get_note", `{"id":"n2"}`)
	client.call("east_remove_note", `{"id":"n3"}`)
	west.sent("GET /notes/n2")
	east.sent("DELETE /notes/n3")
}

func TestTheServerTakesNoCredentialWithMounts(t *testing.T) {
	_, mount := mountOffice(t, "east")
	_, err := bridge.NewMounted([]bridge.Mount{mount}, bridge.Options{Credentials: bridge.Credentials{Key: officeKey}})
	if err == nil || !strings.Contains(err.Error(), "belongs to one of them") {
		t.Errorf("got %v, want a refusal", err)
	}
}
