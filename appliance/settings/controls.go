package settings

// Controls is the controls section.
type Controls struct{}

func defaultControls() Controls { return Controls{} }

func (Controls) check() error { return nil }
