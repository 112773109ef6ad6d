package settings

// Money is the money section.
type Money struct{}

func defaultMoney() Money { return Money{} }

func (Money) check() error { return nil }
