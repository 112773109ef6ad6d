package settings

import (
	"maps"
	"strings"
	"testing"
)

func TestWiringAndCoinTablesReadAsPeopleTypeThem(t *testing.T) {
	wiring, err := GPIO{Lines: " Coin1 = 17,\r\n\r\nP2.Start_Lamp=5  Inverted,"}.Wiring()
	if want := (map[Job]Line{"coin1": {Offset: 17}, StartLamp(2): {Offset: 5, Inverted: true}}); !maps.Equal(wiring, want) {
		t.Errorf("%v, %v", wiring, err)
	}
	table, err := CoinTable("1=Coin1,\n 16 = coin2 x 5").Parse(CCTalkPositions)
	if want := (map[int]Payment{1: {Chute: 1, Coins: 1}, 16: {Chute: 2, Coins: 5}}); !maps.Equal(table, want) {
		t.Errorf("%v, %v", table, err)
	}
}

func TestBadHardwareSettingsAreRefusedByName(t *testing.T) {
	for want, spoil := range map[string]func(*Settings){
		"money.coin2.kind":            func(s *Settings) { s.Money.Coin2.Kind = "bill" },
		"money.coin1.max_ms":          func(s *Settings) { s.Money.Coin1.MaxMS = 10 },
		"money.coin1.trains":          func(s *Settings) { s.Money.Coin1.Trains = "1=coin3" },
		"from 1 to 16":                func(s *Settings) { s.Money.CCTalk.Coins = "17=coin1" },
		"1 is listed twice":           func(s *Settings) { s.Money.CCTalk.Coins = "1=coin1, 1=coin2" },
		"outputs.guns.recoil_duty":    func(s *Settings) { s.Outputs.Guns.RecoilDuty = 100 },
		"outputs.mame.address":        func(s *Settings) { s.Outputs.MAME.Address = ":8000" },
		"must look like coin1=17":     func(s *Settings) { s.Outputs.GPIO.Lines = "coin1=-1" },
		`no line can be "p5.start"`:   func(s *Settings) { s.Outputs.GPIO.Lines = "p5.start=1" },
		"is both coin1 and lockout":   func(s *Settings) { s.Outputs.GPIO.Lines = "coin1=4, lockout=4" },
		"coin1 is listed twice":       func(s *Settings) { s.Outputs.GPIO.Lines = "coin1=4, coin1=5" },
		"ticket dispenser needs both": func(s *Settings) { s.Outputs.GPIO.Lines = "ticket_motor=4" },
	} {
		s := Default()
		spoil(&s)
		if err := s.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func FuzzWiringAndCoinTables(f *testing.F) {
	f.Add("coin1=17, lockout=2 inverted")
	f.Add("1=coin1, 2=coin2x5")
	f.Fuzz(func(t *testing.T, text string) {
		wiring, _ := GPIO{Lines: text}.Wiring()
		used := map[int]bool{}
		for _, line := range wiring {
			if used[line.Offset] || line.Offset < 0 {
				t.Fatalf("%q gave %v", text, wiring)
			}
			used[line.Offset] = true
		}
		table, _ := CoinTable(text).Parse(CCTalkPositions)
		for position, p := range table {
			if position < 1 || position > CCTalkPositions || p.Chute < 1 || p.Chute > 2 || p.Coins < 1 {
				t.Fatalf("%q gave %v", text, table)
			}
		}
	})
}
