package page_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/page"
)

func TestMarkupPastALimitIsRefusedAtItsLine(t *testing.T) {
	repeat := strings.Repeat
	for name, test := range map[string]struct {
		source string
		line   int
		reason string
	}{
		"quotes":       {repeat(">", 101) + " a", 3, "100 deep"},
		"lists":        {repeat("1. > ", 51) + "a", 3, "100 deep"},
		"admonitions":  {repeat(":::note\n", 101), 103, "100 deep"},
		"blank lines":  {repeat("- ", 100) + "a" + repeat("\n", 20_002), 20_004, "2000000 lines"},
		"brackets":     {repeat("[", 2001), 3, "2000 opening brackets"},
		"images":       {repeat("![", 2001) + repeat("](a)", 2001), 3, "2000 opening brackets"},
		"emphasis":     {repeat("*a_\n", 1001), 1003, "unpaired emphasis"},
		"a long run":   {repeat("*", 2001) + "a" + repeat("*", 2001), 3, "unpaired emphasis"},
		"definitions":  {repeat("[a]: b\n", 2001), 2003, "2000 opening brackets"},
		"open links":   {repeat("[a](", 1000) + repeat("b", 10_000), 3, "never closed"},
		"open code":    {repeat("\\``", 3000), 3, "never closed"},
		"open comment": {"a " + repeat("<!-- ", 3000), 3, "never closed"},
		"cells":        {repeat("|a", 1000) + "\n" + repeat("|-", 1000) + repeat("\nb", 1000), 1004, "1000000 cells"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := page.Parse("a.md", []byte("# Title\n\n"+test.source))
			var refusal *page.Refusal
			require.ErrorAs(t, err, &refusal)
			assert.Equal(t, test.line, refusal.Line)
			assert.Contains(t, refusal.Reason, test.reason)
		})
	}
}

func TestLongButOrdinaryMarkupIsRead(t *testing.T) {
	var paragraph strings.Builder
	for i := range 1999 {
		fmt.Fprintf(&paragraph, "**Client** a_%d reads `x` *in* <b>the</b> [log](a.md).\n", i)
	}
	p := parse(paragraph.String() + "\n" + strings.Repeat("- ", 100) + "Deep.")
	assert.Len(t, p.Units, 2000)
}

func TestAQuotePastALimitStaysAsItIs(t *testing.T) {
	quote := strings.Repeat("[", 3000) + "*a*"
	assert.Equal(t, quote, parse("").Text(quote))
}

func TestTheAttributesOfAnUnclosedTagAreNotCollected(t *testing.T) {
	const attributes = 10_000
	source := "a <b" + strings.Repeat(" cd=ef", attributes)
	assert.Less(t, testing.AllocsPerRun(1, func() { parse(source) }), float64(attributes))
}
