package page

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	stops         = ".!?…"
	unspacedStops = "。！？｡"
	closers       = `"')]”’»」』）】`
)

var (
	// leading abbreviations never end a sentence.
	leading = strings.Fields("e.g i.e eg ie vs cf viz approx incl excl resp a.k.a w.r.t Mr Mrs Ms Dr Prof St")
	// trailing abbreviations end a sentence only before a capital letter.
	trailing = strings.Fields("etc al inc ltd corp co jr sr")
	// numbering abbreviations do not end a sentence before a digit.
	numbering = strings.Fields("no nos fig sec ch vol p pp v ver ca min max " +
		"jan feb mar apr jun jul aug sep sept oct nov dec")

	initialism   = regexp.MustCompile(`^(?:\pL\.)+\pL$`)
	footnoteMark = regexp.MustCompile(`^\[\^[\w-]+\]`)
)

// sentences cuts prose at its breaks and wherever a sentence ends. The next
// one need not open with a capital, since many open with a name such as librdkafka.
func (p *prose) sentences() []span {
	var spans []span
	start := 0
	cut := func(end int) {
		if start < end && p.text[start] == ' ' {
			start++
		}
		if s := (span{p, start, end}); start < end {
			if s.has(isVisible) {
				spans = append(spans, s)
			}
			start = end
		}
	}
	for _, limit := range append(slices.Clip(p.breaks), len(p.text)) {
		for at := start; at < limit; {
			r, size := utf8.DecodeRuneInString(p.text[at:])
			if !isStop(r) || p.inCodeOrFigure(at) {
				at += size
				continue
			}
			end := min(limit, p.punctuationEnd(at))
			punctuation := p.text[at:end]
			for end < limit && p.figureAt(end) != nil && !p.figureAt(end).opens {
				end += len(p.figureAt(end).markup)
			}
			if !p.figureFollows(end, limit) && p.endsSentence(start, at, punctuation, end) {
				cut(end)
			}
			at = end
		}
		cut(limit)
	}
	return spans
}

// figureFollows reports whether there is a space at an offset, and a figure after it. Such a figure could belong to the
// sentence on either side, so the two are kept as one sentence, and no quote can leave the figure out.
func (p *prose) figureFollows(at, limit int) bool {
	next := p.figureAt(at + 1)
	return at+1 < limit && p.text[at] == ' ' && next != nil && !next.opens
}

func isStop(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '.' || r == '!' || r == '?'
	}
	return strings.ContainsRune(stops+unspacedStops, r)
}

// punctuationEnd gives the offset after the stops, closing quotes, brackets and footnote marks that begin at a stop.
func (p *prose) punctuationEnd(at int) int {
	for at < len(p.text) && !p.inCodeOrFigure(at) {
		r, size := utf8.DecodeRuneInString(p.text[at:])
		if r == '[' {
			size = len(footnoteMark.FindString(p.text[at:min(len(p.text), at+64)]))
		} else if !isStop(r) && !strings.ContainsRune(closers, r) {
			size = 0
		}
		if size == 0 {
			break
		}
		at += size
	}
	return at
}

// endsSentence reports whether the punctuation found at the offset at ends a sentence, which would be text[start:end].
func (p *prose) endsSentence(start, at int, punctuation string, end int) bool {
	before, after := p.text[start:at], p.text[end:]
	if strings.ContainsAny(punctuation, unspacedStops) {
		return !strings.ContainsAny(punctuation, "」』）") || strings.HasPrefix(after, " ")
	}
	if !strings.HasPrefix(after, " ") || strings.TrimSpace(before) == "" {
		return false
	}
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(after, ` "'(“‘`))
	capital := unicode.IsUpper(next)
	last := before[strings.LastIndexAny(before, ` ("“[—`)+1:]
	word := strings.ToLower(last)
	switch {
	case strings.HasPrefix(punctuation, "..") || strings.HasPrefix(punctuation, "…"):
		return capital
	case punctuation[0] != '.': // as in: Ask "why?" before a reset.
		return capital || strings.Trim(punctuation, stops) == ""
	case last != "" && p.inCodeOrFigure(at-1), strings.HasSuffix(punctuation, ")."):
		return true
	case slices.Contains(leading, last) || slices.Contains(leading, word):
		return false
	case slices.Contains(trailing, word) || strings.Contains(word, ".") && initialism.MatchString(word):
		return capital
	case slices.Contains(numbering, word):
		return !unicode.IsDigit(next)
	}
	return true
}
