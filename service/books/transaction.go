package books

import (
	"context"
	"database/sql"
	"errors"
)

// transaction keeps its first error, and does nothing after it.
type transaction struct {
	sql *sql.Tx
	err error
}

// transact commits all that work does, or none of it.
func transact(db *sql.DB, readOnly bool, work func(*transaction)) error {
	begun, err := db.BeginTx(context.Background(), &sql.TxOptions{ReadOnly: readOnly})
	if err != nil {
		return err
	}
	defer begun.Rollback() //nolint:errcheck // it fails only once committed
	tx := transaction{sql: begun}
	if work(&tx); tx.err != nil {
		return tx.err
	}
	return begun.Commit()
}

func (tx *transaction) fail(err error) {
	if tx.err == nil {
		tx.err = err
	}
}

// values is the parameters of a query.
type values = []any

func (tx *transaction) exec(query string, parameters ...any) {
	if tx.err == nil {
		_, tx.err = tx.sql.Exec(query, parameters...)
	}
}

func (tx *transaction) row(query string, parameters values, into ...any) {
	if tx.err == nil {
		tx.err = tx.sql.QueryRow(query, parameters...).Scan(into...)
	}
}

// each fills into from one row after another, and calls take for each.
func (tx *transaction) each(query string, parameters, into values, take func()) {
	if tx.err != nil {
		return
	}
	rows, err := tx.sql.Query(query, parameters...)
	if err != nil {
		tx.err = err
		return
	}
	for err == nil && rows.Next() {
		if err = rows.Scan(into...); err == nil {
			take()
		}
	}
	tx.fail(errors.Join(err, rows.Err(), rows.Close()))
}
