package run

import (
	"verifydocs/internal/claims"
	"verifydocs/internal/phrase"
	"verifydocs/testenv"
)

// vocabulary adds to the phrases the names by which a page may know each client.
func vocabulary(phrases []claims.Phrase) claims.Vocabulary {
	v := claims.Vocabulary{Phrases: phrases}
	for _, name := range testenv.ClientNames() {
		v.Clients = append(v.Clients, phrase.Client(name))
	}
	return v
}
