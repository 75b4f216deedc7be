package history

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Default is what a client reports as the default of one setting: each way in which the client spells that one value,
// as a bool, a json.Number or a string. A setting that has no value has no spelling. Anything else, such as an object,
// stands for a value that cannot be written down.
type Default []any

// UnmarshalJSON reads one spelling, a list of them, or null.
func (d *Default) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var value any
	err := decoder.Decode(&value)
	if list, isList := value.([]any); isList || value == nil {
		*d = list
	} else {
		*d = Default{value}
	}
	return err
}

// Writable reports whether a page could state it.
func (d Default) Writable() bool {
	return !slices.ContainsFunc(d, func(spelling any) bool {
		switch spelling.(type) {
		case bool, json.Number, string:
			return false
		}
		return true
	})
}

func (d Default) String() string {
	switch {
	case len(d) == 0:
		return "no value"
	case d[0] == "":
		return `""`
	}
	return fmt.Sprint(d[0])
}

var restated = regexp.MustCompile(`^(.+) \((.+)\)$`)

// Is reports whether a page's text states the default of this setting. The text is read as the kind of value that the
// client has, so that no text can pass for another. In "300000 (5 minutes)", both parts must hold.
func (d Default) Is(setting, text string) bool {
	if parts := restated.FindStringSubmatch(text); parts != nil && d.Is(setting, parts[1]) && d.Is(setting, parts[2]) {
		return true
	}
	if len(d) == 0 {
		return slices.Contains([]string{"", "null", "none", "nil"}, strings.ToLower(text))
	}
	return slices.ContainsFunc(d, func(spelling any) bool {
		switch value := spelling.(type) {
		case bool:
			return strings.EqualFold(text, fmt.Sprint(value))
		case json.Number:
			n, _ := new(big.Rat).SetString(string(value))
			return equal(n, number(text)) || inMilliseconds.MatchString(setting) && equal(n, milliseconds(text))
		case string:
			length := milliseconds(value)
			return text == value || text == `"`+value+`"` || text == `'`+value+`'` ||
				equal(length, milliseconds(text)) || text == "0" && equal(length, new(big.Rat))
		}
		return false
	})
}

func equal(a, b *big.Rat) bool { return a != nil && b != nil && a.Cmp(b) == 0 }

var (
	decimal        = regexp.MustCompile(`^-?(0|[1-9]\d*|[1-9]\d{0,2}([,_]\d{3})+)(\.\d+)?$`)
	separators     = strings.NewReplacer(",", "", "_", "")
	inMilliseconds = regexp.MustCompile(`([._-]ms|[a-z]Ms|_MS)$`)
	withUnit       = regexp.MustCompile(`^(\S+?) ?(ms|s|(millisecond|sec|second|min|minute|hour|day)s?)$`)
	units          = map[string]time.Duration{
		"ms": time.Millisecond, "millisecond": time.Millisecond, "s": time.Second, "sec": time.Second,
		"second": time.Second, "min": time.Minute, "minute": time.Minute, "hour": time.Hour, "day": 24 * time.Hour,
	}
)

// number reads digits, which may be in groups of three. It is nil for any other text.
func number(text string) *big.Rat {
	if !decimal.MatchString(text) {
		return nil
	}
	n, _ := new(big.Rat).SetString(separators.Replace(text))
	return n
}

// milliseconds reads a length of time that has its unit, such as "1m30s" or "5 minutes". It is nil for any other text.
func milliseconds(text string) *big.Rat {
	if d, err := time.ParseDuration(text); err == nil && strings.Trim(text, "+-0") != "" {
		return big.NewRat(int64(d), int64(time.Millisecond))
	}
	parts := withUnit.FindStringSubmatch(text)
	if parts == nil || number(parts[1]) == nil {
		return nil
	}
	unit := max(units[parts[2]], units[parts[3]])
	return new(big.Rat).Mul(number(parts[1]), big.NewRat(unit.Milliseconds(), 1))
}
