package run

import (
	"verifydocs/internal/claims"
	"verifydocs/testenv"
)

// vocabulary adds to the phrases the names by which a page may know each client.
func vocabulary(phrases []claims.Phrase) claims.Vocabulary {
	v := claims.Vocabulary{Phrases: phrases}
	for _, c := range testenv.Clients() {
		v.Clients = append(v.Clients, c.Word, c.Name)
	}
	return v
}
