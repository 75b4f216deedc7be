package model

import "slices"

// ClaimsByPage lists the claims of each page, in the order of the page.
func (r *Result) ClaimsByPage() map[string][]*Claim {
	claims := map[string][]*Claim{}
	for _, c := range slices.SortedStableFunc(slices.Values(r.Claims), byLine) {
		claims[c.Page] = append(claims[c.Page], c)
	}
	return claims
}
