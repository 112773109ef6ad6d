package library

import "testing"

func TestANameHasOneIDHoweverItsAccentsAreStored(t *testing.T) {
	for _, pair := range [][2]string{{"Caf\u00e9 Noir", "cafe noir"}, {"Cafe\u0301 Noir", "cafe noir"}, {"\u30ac", "\u30ab\u3099"}} {
		if a, b := idFor(pair[0]), idFor(pair[1]); a != b || !validID(a) {
			t.Errorf("%q gives %s and %s", pair, a, b)
		}
	}
}
