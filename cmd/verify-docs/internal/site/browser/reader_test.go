package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestReader(t *testing.T) {
	onEachScreen(t, map[string]func(tab){
		"the front page leads from a symptom to its cause": leadsFromSymptom,
		"code can be copied":                             copiesCode,
		"the guide's own images are shown":               showsImages,
		"the old overview's anchors lead to the results": oldAnchorsLead,
	})
}

func leadsFromSymptom(b tab) {
	b.open(whole + front)
	assert.Regexp(b, `^Lost orders Why orders go missing\. .*Find an error or a setting.* A new consumer reads nothing`, b.text("article"))
	assert.NotContains(b, b.text("main"), "Coverage")
	b.follow("td a:not(.mark)")
	assert.Equal(b, "Policies", b.text(":target"))
}

// copied clicks a button, and gives what that put on the clipboard.
func (b tab) copied(button string) string {
	must(b)(chromedp.CallBrowser(b.ctx, browser.SetPermission, browser.SetPermissionParams{
		Permission: &browser.PermissionDescriptor{Name: "clipboard-read"}, Setting: browser.PermissionSettingGranted,
	}))
	b.click(button)
	must(b)(chromedp.Run(b.ctx, chromedp.Poll[bool](`document.body.innerText.includes("Copied")`)))
	return evaluate[string](b, "navigator.clipboard.readText()")
}

func copiesCode(b tab) {
	b.open(whole + reading)
	assert.Equal(b, `kcat -C -t orders -e -q -f '%o\n' | wc -l`+"\n"+`echo "<done> & dusted"`,
		strings.TrimSuffix(b.copied(".copy-code"), "\n"))
}

func showsImages(b tab) {
	b.open(whole + front)
	assert.Equal(b, []string{"The way of a record 900"},
		evaluate[[]string](b, `[...document.images].map(image => image.alt + " " + image.naturalWidth)`))
	assert.Equal(b, []string{"[image: A remote picture]", "[image: A lost picture]"}, b.texts(".image"))
}

func oldAnchorsLead(b tab) {
	b.open(whole + reading)
	evaluate[string](b, `location.href = %q`, b.address(whole+front+"#legend"))
	b.await("#legend:target")
}

// back presses Back, and waits for another page.
func (b tab) back() {
	b.Helper()
	before := evaluate[string](b, "location.pathname")
	// The page must answer before it is left.
	evaluate[bool](b, "setTimeout(() => history.back()), true")
	require.Eventually(b, func() bool {
		now, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](`document.readyState === "complete" ? location.pathname : ""`))
		return err == nil && now != "" && now != before
	}, patience, poll, "Back stayed on the page")
}
