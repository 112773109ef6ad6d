package hardware_test

import (
	"os"
	"path/filepath"
	"testing"

	"upright/appliance/hardware"
	"upright/appliance/settings"
	"upright/appliance/storage"
	"upright/bezel/output"
	"upright/hwtest/sim/gpiosim"
	"upright/input"
)

func withChip(t *testing.T, lines string) (hardware.Options, *gpiosim.Chip) {
	o, chip := options(t), gpiosim.New(nil)
	o.Chip, o.Data, o.Settings.Outputs.GPIO.Lines = chip, storage.Data(t.TempDir()), lines
	o.Settings.Money.MeterOnMS, o.Settings.Money.MeterOffMS = 1, 1
	return o, chip
}

func high(chip *gpiosim.Chip, offset int) bool {
	high, _ := chip.Output(offset)
	return high
}

func rises(chip *gpiosim.Chip, offset int) int {
	_, rises := chip.Output(offset)
	return rises
}

func TestCoinsAreRefusedAtOpenAndAfterClose(t *testing.T) {
	o, chip := withChip(t, "lockout=1, inhibit=2")
	refusing := func() bool { return !high(chip, 1) && high(chip, 2) }
	b := open(t, o)
	atOpen := refusing()
	b.Accept(true)
	eventually(t, "the lockout to open", func() bool { return high(chip, 1) && !high(chip, 2) })
	if b.close(); !atOpen || !refusing() {
		t.Errorf("refusing at open %v, after Close %v", atOpen, refusing())
	}
}

func TestMeterPulsesOutlastAMissingChipAndARestart(t *testing.T) {
	o, chip := withChip(t, "meter1=1, meter2=2")
	chip.Unplug(true)
	b := open(t, o)
	for i := range 90 {
		b.Meter(1 + i%3/2)
	}
	b.Meter(3)
	b.awaitFault(hardware.GPIOMissing, true)
	b.close()

	b = open(t, o)
	chip.Unplug(false)
	b.awaitFault(hardware.GPIOMissing, false)
	eventually(t, "the meters", func() bool { return rises(chip, 1)+rises(chip, 2) >= 90 })
	b.Meter(2)
	b.close()
	b.Meter(2)
	open(t, o).close()
	if rises(chip, 1) != 60 || rises(chip, 2) != 32 || high(chip, 1) || high(chip, 2) {
		t.Errorf("the meters read %d and %d", rises(chip, 1), rises(chip, 2))
	}
}

func TestOneMeterCountsBothChutes(t *testing.T) {
	o, chip := withChip(t, "meter1=1")
	b := open(t, o)
	b.Meter(1)
	b.Meter(2)
	if b.close(); rises(chip, 1) != 2 {
		t.Errorf("the meter reads %d", rises(chip, 1))
	}
}

func TestOwedTicketsOutlastAnEmptyDispenserAndARestart(t *testing.T) {
	o, chip := withChip(t, "ticket_motor=1, ticket_notch=2")
	o.Settings.Money.Tickets = settings.Tickets{TimeoutMS: 500, BounceMS: 5, MostPerGame: 5}
	dispenser := chip.AddDispenser(1, 2, 100*ms)
	dispenser.Load(2)
	b := open(t, o)
	b.Output(output.Request{Kind: output.Tickets, Value: 4})
	b.Output(output.Request{Kind: output.Tickets, Value: 4})
	b.awaitFault(hardware.TicketLimit, true)
	b.awaitFault(hardware.TicketsEmpty, true)
	if high(chip, 1) || b.TicketsOwed() != 3 {
		t.Fatalf("empty, it owes %d; motor %v", b.TicketsOwed(), high(chip, 1))
	}
	b.close()

	b = open(t, o)
	b.awaitFault(hardware.TicketsEmpty, true)
	dispenser.Load(100)
	b.RetryTickets()
	b.awaitFault(hardware.TicketsEmpty, false)
	eventually(t, "the motor to stop", func() bool { return b.TicketsOwed() == 0 && !high(chip, 1) })
	if dispenser.Issued() != 5 {
		t.Errorf("%d tickets came out", dispenser.Issued())
	}

	dispenser.Load(0)
	b.Playing("next")
	b.Output(output.Request{Kind: output.Tickets, Value: 1})
	b.awaitFault(hardware.TicketsEmpty, true)
	b.ClearTickets()
	b.awaitFault(hardware.TicketsEmpty, false)
}

func TestAnUnreadableRecordOfDebtsIsKeptAndReported(t *testing.T) {
	o, _ := withChip(t, "ticket_motor=1, ticket_notch=2")
	path := filepath.Join(o.Data.Books(), "owed.json")
	must(t, storage.WriteFile(path, []byte(`{"version":2,"tickets":9}`)))
	b := open(t, o)
	b.awaitFault(hardware.OwedLost, true)
	_, err := os.Stat(path + ".unread")
	must(t, err)

	must(t, os.Mkdir(path, 0o755))
	b.Output(output.Request{Kind: output.Tickets, Value: 1})
	b.awaitFault(hardware.OwedNotStored, true)
	must(t, os.Remove(path))
	b.awaitFault(hardware.OwedNotStored, false)
}

func TestLampsBlinkAndGoOutWithTheGame(t *testing.T) {
	o, chip := withChip(t, "p1.start_lamp=1, p1.player_lamp=2 inverted")
	o.Settings.Outputs.BlinkMS = 20
	b := open(t, o)
	b.Playing("game")
	b.ask(output.StartLamp, output.Blink)
	b.ask(output.PlayerLamp, output.On)
	eventually(t, "the lamps", func() bool { return rises(chip, 1) >= 3 && !high(chip, 2) })
	b.Playing("")
	eventually(t, "darkness", func() bool { return !high(chip, 1) && high(chip, 2) })
}

func TestABusyLineCostsNoOtherAndHeldSwitchesAreReleased(t *testing.T) {
	o, chip := withChip(t, "p2.start=1, test=2 inverted, lockout=3")
	_, err := chip.Drive(settings.Line{Offset: 3}, false)
	must(t, err)
	chip.Ground(2, true, 1)
	b := open(t, o)
	b.awaitFault(hardware.GPIOMissing, true)
	chip.Ground(1, true, 5)
	chip.Ground(1, false, 6)
	chip.Ground(2, false, 7)
	b.close()
	var got string
	for e := range b.Switches() {
		got += string(e.Kind) + " " + e.Switch.String() + ";"
		if e.Pressed(input.Start) && e.At != 5 {
			t.Errorf("start was pressed at %d", e.At)
		}
	}
	if got != "press p2.start;release p2.start;press test;release test;" {
		t.Error(got)
	}
}

func TestHeadlessOpensNoInputButDrivesOutputs(t *testing.T) {
	o, sim := withAcceptor(t)
	chip := gpiosim.New(nil)
	o.Inputs, o.Chip, o.Settings.Outputs.GPIO.Lines = false, chip, "coin1=1, meter1=2"
	b := open(t, o)
	chip.Ground(1, true, input.Now()-50*ms)
	chip.Ground(1, false, input.Now())
	b.Meter(1)
	if got := b.lastCoins(); got != [2]int{} || sim.Received() != "" || rises(chip, 2) != 1 {
		t.Errorf("paid %v, polled %q, metered %d", got, sim.Received(), rises(chip, 2))
	}
}

func TestAChipThatDoesNotExistIsAFault(t *testing.T) {
	o := options(t)
	o.Settings.Outputs.GPIO = settings.GPIO{Chip: "no such chip", Lines: "coin1=1"}
	open(t, o).awaitFault(hardware.GPIOMissing, true)
}
