package books

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"upright/appliance/storage"
)

// Audit is the books at one moment. Every count is for the cabinet's lifetime.
type Audit struct {
	Coins int `json:"coins"`
	// Credits is how many are held now.
	Credits int `json:"credits"`
	Plays   int `json:"plays"`
	Refunds int `json:"refunds"`

	// Paid plus Granted equals Spent plus Credits plus Cleared.
	Paid    int `json:"paid"`
	Granted int `json:"granted"`
	Spent   int `json:"spent"`
	Cleared int `json:"cleared"`

	CoinsByChute map[string]int `json:"coins_by_chute"`
	PlaysByGame  map[string]int `json:"plays_by_game"`
	// Faults is the log, oldest first.
	Faults []Fault `json:"faults"`
}

// Fault is one line of the log.
type Fault struct {
	At   string `json:"at"`
	Text string `json:"text"`
}

// Read audits the books in dir, whether or not a cabinet is running on them.
func Read(dir string) (Audit, error) {
	b, err := open(dir, time.Now, 0)
	if err == nil {
		audit, err := b.Audit()
		return audit, errors.Join(err, b.Close())
	}
	if !errors.Is(err, storage.ErrLocked) {
		return Audit{}, err
	}
	db, err := connect(dir, "_pragma=query_only(true)")
	if err != nil {
		return Audit{}, err
	}
	audit, err := (&Books{db: db}).Audit()
	return audit, errors.Join(err, db.Close())
}

// Audit reads the totals.
func (b *Books) Audit() (Audit, error) {
	a := Audit{CoinsByChute: map[string]int{}, PlaysByGame: map[string]int{}, Faults: []Fault{}}
	tx, err := b.db.BeginTx(context.Background(), &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return a, err
	}
	err = errors.Join(
		tx.QueryRow("SELECT paid, granted, spent, cleared, held FROM balance").Scan(&a.Paid, &a.Granted, &a.Spent, &a.Cleared, &a.Credits),
		eachRow(tx, "SELECT measure, subject, sum(count) FROM tally GROUP BY measure, subject", a.addTally),
		eachRow(tx, "SELECT at, text FROM faults ORDER BY id", a.addFault),
		tx.Rollback(),
	)
	return a, err
}

func (a *Audit) addTally(row *sql.Rows) error {
	var measure, subject string
	var count int
	err := row.Scan(&measure, &subject, &count)
	switch measure {
	case coins:
		a.Coins, a.CoinsByChute[subject] = a.Coins+count, count
	case plays:
		a.Plays, a.PlaysByGame[subject] = a.Plays+count, count
	case refunds:
		a.Refunds += count
	}
	return err
}

func (a *Audit) addFault(row *sql.Rows) error {
	var f Fault
	err := row.Scan(&f.At, &f.Text)
	a.Faults = append(a.Faults, f)
	return err
}

func eachRow(tx *sql.Tx, query string, take func(*sql.Rows) error) error {
	rows, err := tx.Query(query)
	if err != nil {
		return err
	}
	for err == nil && rows.Next() {
		err = take(rows)
	}
	return errors.Join(err, rows.Err(), rows.Close())
}
