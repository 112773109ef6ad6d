package books

// balance is the one row that holds the credits. Paid plus granted equals
// spent plus held plus cleared, or the database refuses it.
type balance struct {
	paid, granted, spent, cleared int
	purses                        [2]purse
	// open is the last charge, until its play ends well. A fault refunds it.
	open charge
	// latest is the latest trusted time, in Unix seconds.
	latest int64
}

type purse struct {
	held int
	// part is money short of a credit. Being money, it outlasts a change of price.
	part int
	// run is the money inserted since the last play began, towards a bonus.
	run int
}

type charge struct {
	game        string
	side, price int
}

const balanceColumns = "paid, granted, spent, cleared, held1, part1, run1, held2, part2, run2, open_game, open_side, open_price, latest"

func (b *balance) columns() values {
	first, second := &b.purses[0], &b.purses[1]
	return values{
		&b.paid, &b.granted, &b.spent, &b.cleared, &first.held, &first.part, &first.run, &second.held, &second.part, &second.run,
		&b.open.game, &b.open.side, &b.open.price, &b.latest,
	}
}

func (b *balance) load(tx *transaction) {
	tx.row("SELECT "+balanceColumns+" FROM balance", nil, b.columns()...)
}

func (b *balance) store(tx *transaction) {
	tx.exec("UPDATE balance SET ("+balanceColumns+") = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", b.columns()...)
}

func (b *balance) held() int { return b.purses[0].held + b.purses[1].held }

// fit moves all that is held into the tariff's purses, and buys every credit that their money covers.
func (b *balance) fit(t Tariff) {
	if !t.Split {
		first, second := b.purses[0], b.purses[1]
		b.purses = [2]purse{{first.held + second.held, first.part + second.part, first.run + second.run}}
	}
	if t.FreePlay {
		return
	}
	for i := range b.purses {
		p := &b.purses[i]
		bought := p.part / t.PerCredit
		p.held, p.part, b.paid = p.held+bought, p.part%t.PerCredit, b.paid+bought
	}
}
