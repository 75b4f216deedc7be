package browser

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/model"
)

func TestLongGuide(t *testing.T) {
	onEachScreen(t, map[string]func(tab){"keys alone lead to any page, without JavaScript": keysLeadAnywhere})
}

// writeLong writes results with more pages than a sidebar lists.
func writeLong(t *testing.T, file string) {
	run := model.Result{Version: model.Version, Claims: []*model.Claim{}}
	for i := range 40 {
		run.Pages = append(run.Pages, model.LinkedPage{Page: fmt.Sprintf("%02d.md", i), Source: fmt.Sprint("# Page ", i)})
	}
	data, err := json.Marshal(run)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(file, data, 0o666))
}

func keysLeadAnywhere(b tab) {
	disableScripts := func(value bool) {
		must(b)(chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled,
			emulation.SetScriptExecutionDisabledParams{Value: value}))
	}
	disableScripts(true)
	defer disableScripts(false)
	b.open(long + "pages/01.html")
	assert.False(b, evaluate[bool](b, `document.documentElement.classList.contains("scripted")`))
	assert.False(b, evaluate[bool](b, `!!document.querySelector('a[href$="39.html"]')`))
	menu := ".wide"
	if b.screen == phone {
		menu = ".narrow"
		b.do(chromedp.SendKeys(chromedp.CSS(".narrow summary"), kb.Enter))
	}
	for _, link := range []string{menu + " .apart a", `.contents a[href$="39.html"]`} {
		must(b)(chromedp.RunResponse(b.ctx, chromedp.SendKeys(chromedp.CSS(link), kb.Enter)))
	}
	assert.Equal(b, "Page 39", b.text("h1"))
}
