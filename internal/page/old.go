package page

// Locate is Excerpt(unit).Locate, until its callers have switched.
func (p *Page) Locate(unit int, r Range) Place { return p.Excerpt(unit).Locate(r) }

// CodeSpans is Excerpt(unit).Code, until its callers have switched.
func (p *Page) CodeSpans(unit int) []Range { return p.Excerpt(unit).Code }

// CodeSpans is Code, until its callers have switched.
func (c Cell) CodeSpans() []Range { return c.Code }

// Place is Locate, until its callers have switched.
func (e Excerpt) Place(r Range) Place { return e.Locate(r) }
