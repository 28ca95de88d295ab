package upstream

import (
	"net/http"
)

// RoundTrip makes the client an http.RoundTripper that adds the credentials,
// for typed clients and documents. A GET is repeated with a renewed credential.
func (c *Client) RoundTrip(r *http.Request) (*http.Response, error) {
	response, proof, err := c.doAuthorized(r)
	if err != nil || response.StatusCode != http.StatusUnauthorized || !proof.Renews() {
		return response, err
	}
	err = proof.Renew(r.Context())
	if err != nil || r.Method != http.MethodGet || r.ContentLength != 0 {
		return response, nil
	}
	_ = response.Body.Close()
	response, _, err = c.doAuthorized(r)
	return response, err
}

func (c *Client) doAuthorized(r *http.Request) (*http.Response, Proof, error) {
	var security [][]string
	for _, scheme := range c.schemes {
		security = append(security, []string{scheme.Name})
	}
	r = r.Clone(r.Context())
	proof, err := c.Authorize(r, security, nil)
	if err != nil {
		return nil, proof, err
	}
	response, err := c.do(r)
	return response, proof, err
}
