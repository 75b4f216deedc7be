package lookup

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
)

// shop is someone else's docs. Its page on one framework comes first.
func shop() *Catalogue {
	pages := map[string]*page.Page{}
	for name, text := range map[string]string{
		"a.md": "# Kafka in Quarkus\n\n## Bad data\n\nThen Quarkus logs `Error deserializing`, and `channels assigned`.\n",
		"b.md": "# Orders\n\n## Poison\n\nIt fails with `Error deserializing`.\n\n## Names\n\nExpect `OrderRejectedException`, " +
			"`NOT_COORDINATOR`, `Basket is closed for good` or `IllegalStateException`. Use `SASL_SSL` and `docker compose up`.\n",
	} {
		pages[name] = page.ParseOrBlank(name, []byte(text))
	}
	expecting := func(page, section, text string, kind model.StepKind) *model.Claim {
		steps := []model.Step{{Sought: text, SeeksError: true, Kind: kind}}
		return &model.Claim{Page: page, Section: section, Quote: text, Scenarios: []*model.Scenario{{Steps: steps}}}
	}
	return New(pages, []*model.Claim{
		expecting("a.md", "bad-data", "Error deserializing", ""), expecting("a.md", "bad-data", "channels assigned", ""),
		expecting("b.md", "poison", "Error deserializing", model.StepFails),
	})
}

func verdict(r Result) string {
	links := lists.Map(r.Sections, func(e Error) string { return e.Link })
	return strings.Join(append([]string{map[bool]string{true: "good", false: "weak"}[r.Good]}, links...), " ")
}

func TestFind(t *testing.T) {
	c := shop()
	for pasted, want := range map[string]string{
		"Error deserializing key":                              "good b.md#poison a.md#bad-data",
		"Error deserializing key\n\tat io.quarkus.A.b(A.java)": "good a.md#bad-data b.md#poison",

		"shop.OrderRejectedException: 7": "good b.md#names",
		"NotCoordinatorException":        "weak",
		"NOT_COORDINATOR":                "good b.md#names",
		"Oh: Basket is closed for good":  "good b.md#names",
		"IllegalStateException":          "weak b.md#names",
		"SASL_SSL docker compose up":     "weak",
		"BigOrderRejectedException":      "weak",

		"OrderRejectedException Caused by: DiskFullException": "weak b.md#names",
		"ShopException Caused by: OrderRejectedException":     "good b.md#names",
		"INFO channels assigned":                              "good a.md#bad-data",
		"INFO channels assigned\nERROR DiskFullException":     "weak a.md#bad-data",
	} {
		assert.Equal(t, want, verdict(c.Find(pasted)), pasted)
	}
}

func TestFramesAndLineEndsDoNotCount(t *testing.T) {
	frames := []string{
		"\tat shop.OrderRejectedException.make(OrderRejectedException.java:3) ~[shop.jar:?]",
		"\tat java.base/shop.Error$Deserializing.<init>(Native Method)",
		"   at Shop.OrderRejectedException.Make(String a, Int32 b)",
		"    at async OrderRejectedException.make [as run] (/app/error/deserializing.js:3:9)",
		"    at /app/error/deserializing.js:3:9",
		`  File "/app/Error Deserializing.py", line 7, in OrderRejectedException`,
		"shop.(*OrderRejectedException).Make(0xc0, {0x1, 0x2})\n\t/app/error/deserializing.go:12 +0x1d",
	}
	c, random := shop(), rand.New(rand.NewPCG(1, 2))
	some := func() (lines []string) {
		for range random.IntN(6) {
			lines = append(lines, frames[random.IntN(len(frames))])
		}
		return lines
	}
	causes := map[string]string{"the disk is full": "weak", "NOT_COORDINATOR at last (twice)": "good b.md#names"}
	for range 200 {
		for cause, want := range causes {
			trace := strings.Join(append(append(append([]string{"boom"}, some()...), "Caused by: "+cause), some()...), "\n")
			for _, end := range []string{"\n", "\r\n", " ", `\n`} {
				pasted := strings.ReplaceAll(trace, "\n", end)
				assert.Equal(t, want, verdict(c.Find(pasted)), pasted)
			}
		}
	}
}
