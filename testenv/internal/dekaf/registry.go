package dekaf

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"verifydocs/testenv/internal/dekaf/codec"
)

// A schemaStore numbers schemas from 1. Identical schemas share an id.
type schemaStore struct {
	mu    sync.Mutex
	texts []string
}

func (s *schemaStore) register(schema string) uint32 {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.texts, schema) {
		s.texts = append(s.texts, schema)
	}
	return uint32(slices.Index(s.texts, schema) + 1)
}

func (s *schemaStore) lookUp(id int) (string, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if id < 1 || id > len(s.texts) {
		return "", false
	}
	return s.texts[id-1], true
}

// A binding is a codec whose schemas are registered.
type binding struct {
	*codec.Codec
	keyID, valueID uint32
}

func (s *schemaStore) bind(c *codec.Codec) *binding {
	return &binding{c, s.register(c.KeySchema), s.register(c.ValueSchema)}
}

// serialize returns the Kafka key and value of a journal line.
func (b *binding) serialize(line []byte) (key, value []byte, fault *codec.Error) {
	var doc map[string]any
	if fault = codec.Unmarshal(line, &doc); fault == nil {
		key, value, fault = b.Encode(doc)
	}
	return withSchemaID(b.keyID, key), withSchemaID(b.valueID, value), fault
}

// withSchemaID frames Avro as Confluent's serializers do. Null stays null.
func withSchemaID(id uint32, avro []byte) []byte {
	if avro == nil {
		return nil
	}
	return append(binary.BigEndian.AppendUint32(make([]byte, 1, 5+len(avro)), id), avro...)
}

// registry serves the three read-only routes of Dekaf's schema registry.
//
// It follows registry.rs, in which an unknown subject or id gets 400. Only the model sends [ModelHeader].
func (s *Server) registry() http.Handler {
	mux := http.NewServeMux()
	for pattern, route := range map[string]func(*http.Request) (any, error){
		"GET /subjects": s.subjects,
		"GET /subjects/{subject}/versions/latest": s.latestVersion,
		"GET /schemas/ids/{id}":                   s.schemaByID,
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			reply, err := route(r)
			if err != nil {
				http.Error(w, err.Error(), http.StatusBadRequest)
				return
			}
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(reply)
		})
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(ModelHeader, Version)
		if user, password, _ := r.BasicAuth(); !s.accepts(user, password) {
			http.Error(w, badCredentials, http.StatusUnauthorized)
			return
		}
		mux.ServeHTTP(w, r)
	})
}

func (s *Server) subjects(*http.Request) (any, error) {
	subjects := []string{}
	for _, t := range s.Topics() {
		subjects = append(subjects, t.listedName()+"-key", t.listedName()+"-value")
	}
	return subjects, nil
}

func (s *Server) latestVersion(r *http.Request) (any, error) {
	subject := r.PathValue("subject")
	name, isKey := strings.CutSuffix(subject, "-key")
	if !isKey {
		name = strings.TrimSuffix(subject, "-value")
	}
	b := s.Topic(decodeName(name)).view(0).schema
	if b == nil || name == subject {
		return nil, fmt.Errorf("there is no subject %q", subject)
	}
	id, schema := b.valueID, b.ValueSchema
	if isKey {
		id, schema = b.keyID, b.KeySchema
	}
	return map[string]any{"id": id, "schema": schema, "schemaType": "AVRO", "subject": subject, "version": 1}, nil
}

func (s *Server) schemaByID(r *http.Request) (any, error) {
	id, err := strconv.Atoi(r.PathValue("id"))
	schema, ok := s.schemas.lookUp(id)
	if err != nil || !ok {
		return nil, fmt.Errorf("there is no schema with id %q", r.PathValue("id"))
	}
	return map[string]string{"schema": schema}, nil
}
