package openapi_test

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestToolNames(t *testing.T) {
	for _, c := range [][3]string{ // operationId, path, name without any hash
		{"getHTTPStatus", "/a", "get_http_status"},
		{"repos/list-tags", "/a", "repos_list_tags"},
		{"listIDsV2", "/a", "list_ids_v2"},
		{"", "/pets/{petId}", "get_pets_pet_id"},
		{"取得", "/pets", "get_pets"},
		{"actions/remove-custom-label-from-self-hosted-runner-for-organization", "/orgs/{o}/runners/{r}/labels/{n}", "actions_remove_label_self_hosted_runner_org_"},
		{"pubsub.projects.subscriptions.modifyAckDeadline", "/v1/{s}:modifyAckDeadline", "pubsub_subscriptions_modify_ack_deadline_"},
		{"readCertificatesV1beta1CertificateSigningRequestApproval", "/certificatesigningrequests/{name}/approval", "read_certificate_signing_request_approval_"},
		{"connectCoreV1GetNamespacedServiceProxyWithPathAndMore", "/services/{name}/proxy/{path}", "connect_get_service_proxy_path_more_"},
		{"deleteAdmissionregistrationV1CollectionMutatingWebhookConfiguration", "/mutatingwebhookconfigurations", "delete_collection_mutating_webhook_config_"},
		{"organization/listAllCustomPropertyValuesOfEveryRepository", "/values", "organization_list_values_every_repo_"},
		{"purge" + strings.Repeat("Word", 60), "/a", "purge_word_word_word_word_word_word_word_"},
		{"listEachRepositoryOfTheOrganizationByIds", "/a", "list_each_repository_of_the_organization_by_ids"},
		{"read_item_history_api_v1_items__item_id__history_get", "/api/v1/items/{item_id}/history", "read_item_history_"},
		{"", "/v1/customers/{customer}/balance_transactions/{transaction}", "get_v1_customer_balance_transaction_"},
		{strings.Repeat("a", 80), "/a", strings.Repeat("a", 43) + "_"},
	} {
		name := load(t, v30+"paths: {'"+c[1]+"': {get: {operationId: '"+c[0]+"'}}}").Tools[0].Name
		if strings.HasSuffix(c[2], "_") {
			name = name[:len(name)-4]
		}
		equal(t, name, c[2])
	}
}

func TestClashesDoNotDependOnOrder(t *testing.T) {
	const a, b = "/a: {get: {operationId: list}}", "/b: {get: {operationId: List}}"
	one, other := load(t, v30+"paths: {"+a+", "+b+"}").Tools, load(t, v30+"paths: {"+b+", "+a+"}").Tools
	if one[0].Name == one[1].Name || one[0].Name != other[1].Name || one[1].Name != other[0].Name {
		t.Errorf("%s, and reversed %s", names(one), names(other))
	}
	// A chosen name stays, and the derived one gives way.
	equal(t, names(load(t, v30+"paths: {"+a+", /b: {get: {x-mcp: {name: list}}}}").Tools), one[0].Name+" list")
	seen := map[string]bool{}
	for _, tool := range load(t, v30+"paths: {"+repeat(2000, "/a#: {get: {operationId: same}}")+"}").Tools {
		seen[tool.Name] = true
	}
	equal(t, len(seen), "2000")
}

func TestParameters(t *testing.T) {
	for _, c := range [][3]string{ // path, parameters, arguments
		{"/{id}", "", "id:path!"},
		{"/{id}", "{name: id, in: path, required: false}, {name: id, in: query}", "id_path:path=id id_query:query=id"},
		{"/a", "{name: 'p[size]', in: query}, {name: p_size, in: query}", "p_size_2:query=p[size] p_size:query"},
		{"/a", "{name: $top, in: Query, required: 'true'}, {name: s, in: cookie}", "top:query=$top! s:cookie"},
		{"/a", "{name: Accept, in: header}, {name: authorization, in: header}, {name: X-A, in: header}, {name: x-a, in: header}", "x-a:header"},
		{"/a", "{name: 名, in: query}, {name: 姓, in: query}", "arg:query=名 arg_2:query=姓"},
		{"/{+name}/{key+}", "{name: name, in: path}", "name:path=+name! key:path=key+!"},
		{"/a?q={term}", "{name: term, in: path}", "term:query=q!"},
		{"/{id}?copy={id}", "{name: id, in: path}", "id_path:path=id! id_query:query=copy!"},
		{"/a", "{name: all, in: querystring, content: {application/json: {}}}", "all:querystring"},
	} {
		equal(t, args(load(t, v32+"paths: {'"+c[0]+"': {get: {parameters: ["+c[1]+"]}}}").Tools[0]), c[2])
	}
	tool := load(t, v30+`paths: {'/{p}': {parameters: [{name: q, in: query}, {name: p, in: path, x-multi-segment: true}], get: {parameters: [
  {name: q, in: query, type: integer, style: pipeDelimited}, {name: 名, in: query, content: {application/json: {schema: {type: object}}}}]}}}`).Tools[0]
	detail := tool.Detail()
	equal(t, detail.Input, `{"type":"object","properties":{"q":{"type":"integer"},"p":{},"arg":{"type":"object","description":"名."}},"required":["p"]}`)
	equal(t, []any{detail.Args[0].Style, detail.Args[0].Explode, detail.Args[1].Slashes, detail.Args[2].MediaType}, "[pipeDelimited false true application/json]")
}

func TestBodies(t *testing.T) {
	const ab, file = "{schema: {properties: {a: {}, b: {}}, required: [a]}}", "{schema: {properties: {f: {type: string, format: binary}}}}"
	for _, c := range [][3]string{ // content, arguments after id, media type and format
		{"application/json: " + ab, "a:field! b:field", "application/json json"},
		{"application/json: {schema: {properties: {id: {}}}}", "body:body!", "application/json json"},
		{"application/json: {schema: {type: array}}", "body:body!", "application/json json"},
		{"application/json: {schema: {type: object}}", "body:body", "application/json json"},
		{"application/json: {schema: {oneOf: [{properties: {a: {}}}, {properties: {b: {}}}]}}", "body:body!", "application/json json"},
		{"application/json: {schema: {properties: {a: {}}, oneOf: [{required: [a]}, {}]}}", "a:field", "application/json json"},
		{"application/xml: " + ab + ", application/vnd.a+json: " + ab, "a:field! b:field", "application/vnd.a+json json"},
		{"'*/*': " + ab, "a:field! b:field", "application/json json"},
		{"application/xml: " + ab, "body:body!", "application/xml text"},
		{"application/x-www-form-urlencoded: " + ab, "a:field! b:field", "application/x-www-form-urlencoded form"},
		{"application/json: " + ab + ", multipart/form-data: " + file, "a:field b:field f:field", "application/json json"},
		{"image/png: {}", "body:body!", "image/png binary"},
		{"application/jsonl: {itemSchema: {type: object}}", "body:body!", "application/jsonl jsonl"},
	} {
		tool := load(t, v32+"paths: {'/{id}': {put: {requestBody: {required: true, content: {"+c[0]+"}}}}}").Tools[0]
		equal(t, args(tool), "id:path! "+c[1])
		equal(t, tool.Detail().Body.MediaType+" "+string(tool.Detail().Body.Format), c[2])
	}
	optional := func(schema string) string {
		return v30 + "paths: {/a: {put: {parameters: [{name: body, in: query}], requestBody: {content: {application/json: {schema: " + schema + "}}}}}}"
	}
	equal(t, args(load(t, optional("{type: string}")).Tools[0]), "body_query:query=body body:body")
	equal(t, args(load(t, optional("{properties: {}, additionalProperties: false}")).Tools[0]), "body:query")
	equal(t, load(t, optional("{properties: {a: {}}, required: [a]}")).Tools[0].Detail().Input, `{"type":"object","properties":{"body":{},"a":{"description":"(Required if a body is sent.)"}}}`)
	for schema, open := range map[string]string{"": "false", "additionalProperties: true": "true", "discriminator: {propertyName: a}": "true"} {
		equal(t, load(t, optional("{properties: {a: {}}, "+schema+"}")).Tools[0].Detail().Body.Open, open)
	}
}

func TestResponses(t *testing.T) {
	for responses, want := range map[string]string{
		"200: {content: {text/csv: {}, application/json: {}, text/event-stream: {}}}": "application/json, text/event-stream",
		"200: {content: {text/csv: {}, '*/*': {}}}, 404: {content: {a/json: {}}}":     "text/csv",
		"default: {content: {application/hal+json: {}}}":                              "application/hal+json",
	} {
		equal(t, load(t, v30+"paths: {/a: {get: {responses: {"+responses+"}}}}").Tools[0].Detail().Accept, want)
	}
	tool := load(t, v30+"paths: {/a: {get: {responses: {2XX: {content: {application/json: {schema: {properties: {a: {readOnly: true}, b: {writeOnly: true}}}}}}}}}}").Tools[0]
	equal(t, tool.Shapes().Output, `{"type":"object","properties":{"a":{}}}`)
}

func TestPlumbingIsTakenButNotListed(t *testing.T) {
	for parameters, want := range map[string]string{
		"{name: $.xgafv, in: query}, {name: callback, in: query}":                 `["q"] 3`,
		"{name: X-Amz-SignedHeaders, in: header}, {name: X-Amz-Date, in: header}": `["q"] 3`,
		"{name: callback, in: query}":                                             `["q","callback"] 2`,
	} {
		detail := load(t, v30+"paths: {/a: {get: {parameters: [{name: q, in: query}, "+parameters+"]}}}").Tools[0].Detail()
		equal(t, gjson.GetBytes(detail.Input, "properties.@keys").Raw+" "+spell(len(detail.Args)), want)
	}
}
