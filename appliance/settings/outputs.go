package settings

// Outputs is the outputs section.
type Outputs struct{}

func defaultOutputs() Outputs { return Outputs{} }

func (Outputs) check() error { return nil }
