package panel

import (
	"slices"
	"strings"

	"upright/games/described/engine"
	"upright/games/editor/desk"
	"upright/games/editor/document"
	"upright/games/editor/form"
	"upright/games/editor/kit"
	"upright/games/editor/session"
	"upright/games/editor/tree"
	"upright/games/editor/widget"
)

func (p *Panel) asker() form.Asker { return form.Asker{Desk: p.Desk} }

// made adds something, and puts the form on one of its keys.
func (p *Panel) made(name string, key document.Path, edits ...session.Edit) {
	p.Change("adding "+name, func(r session.Reply) {
		p.Select(r.Path)
		p.form.Reveal(r.Path + key)
	}, edits...)
}

func (p *Panel) create() {
	switch p.showing {
	case desk.Entities:
		p.PickType(func(name string) { p.place(name) })
	case desk.Types:
		p.newType()
	case desk.Rules:
		p.newRule()
	case desk.Tracks:
		p.AskName("track", "track1", func(name string) {
			p.Make("adding a track", session.Set{Path: p.Line.Room.To("tracks", name), Value: p.NewTrack()})
		})
	case desk.Dialogues:
		p.AskName("dialogue", "chat", func(name string) {
			p.asker().Value(p.At("dialogues").Get(name).Param, nil, func(lines *tree.Node) {
				p.made("a dialogue", "/0", session.Set{Path: document.Path("dialogues").To(name), Value: lines})
			})
		})
	default:
		p.newSection()
	}
}

// parts offers the kit's types that the game lacks.
func (p *Panel) parts(then func(session.Reply)) (options []widget.Option) {
	for _, part := range kit.Parts() {
		if part.Footage == "" && !p.At("types").Get(part.Name).Exists() {
			options = append(options, widget.Option{Name: part.Name, Help: part.Help, Note: "starter kit", Do: func() {
				p.Change("adding "+part.Name, then, session.Take{Part: part.Name})
			}})
		}
	}
	return options
}

// PickType asks for one of the game's types, or one of the kit's, which it adds. A type that places itself in the hud is only selected.
func (p *Panel) PickType(done func(name string)) {
	hud := p.At(desk.HUD).Len()
	options := append(widget.Names(p.Names("type")...), p.parts(func(r session.Reply) {
		if p.At(desk.HUD).Len() > hud {
			p.Select(desk.HUD.Item(hud))
		} else {
			done(p.At(r.Path).Name)
		}
	})...)
	p.Ask(widget.Popup{Title: "An entity of which type?", Options: options, Done: done})
}

func (p *Panel) newType() {
	empty := widget.Option{Name: "empty", Help: "A type with no look and no behaviour yet.", Do: func() {
		p.AskName("type", "thing", func(name string) {
			p.made("a type", "/look", session.Set{Path: document.Path("types").To(name), Value: tree.Map()})
		})
	}}
	p.Ask(widget.Popup{Title: "New type", Options: append([]widget.Option{empty}, p.parts(func(r session.Reply) { p.Select(r.Path) })...)})
}

func (p *Panel) newRule() {
	p.asker().Word(engine.KindEvent, func(name string, filters *tree.Node) {
		p.made("a rule", "/do", session.Add{Path: "rules", Value: tree.Map().With("on", document.Use(name, filters))})
	})
}

func (p *Panel) newSection() {
	options := []widget.Option{{Name: "room", Help: "A place, with entities and tracks of its own.", Do: p.newRoom}}
	if p.Disc != nil {
		options = append(options, widget.Option{Name: "scene", Help: "A clip with moves to make, in the last level.", Do: p.newScene})
	}
	options = append(options, widget.Option{Name: "footage", Help: "A video for the disc.", Do: p.footage})
	for _, param := range p.Root.Unused() {
		if slices.Contains(desk.Sections, param.Name) || p.Word(engine.KindSection, param.Name) != nil && param.Name != "dialogues" {
			options = append(options, widget.Option{Name: param.Name, Help: param.Help, Do: func() {
				p.asker().Value(param, nil, func(value *tree.Node) {
					p.made(param.Name, "", session.Set{Path: document.Path(param.Name), Value: value})
				})
			}})
		}
	}
	p.Ask(widget.Popup{Title: "Add to the game", Options: options})
}

func (p *Panel) arrive(r session.Reply) { p.Go(r.Path, func() { p.Select() }) }

func (p *Panel) newRoom() {
	p.AskName("room", "room2", func(name string) {
		p.Change("adding a room", p.arrive, session.Add{Path: "rooms", Value: tree.Map().With("name", tree.Text(name))})
	})
}

func (p *Panel) newScene() {
	scenes := document.Path("levels").Item(max(0, p.At("levels").Len()-1)).To("scenes")
	p.asker().Value(p.At(scenes).Get("0").Param, nil, func(scene *tree.Node) {
		var edits []session.Edit
		if p.TypesWith("behaviours", "qte") == nil {
			edits = append(edits, session.Take{Part: "prompts"})
		}
		p.Change("adding a scene", p.arrive, append(edits, session.Add{Path: scenes, Value: scene})...)
	})
}

func (p *Panel) travel() {
	popup := widget.Popup{Title: "Go to"}
	for _, place := range p.Places {
		popup.Options = append(popup.Options, widget.Option{Name: place.Name, Note: map[bool]string{false: "room", true: "scene"}[place.Scene], Do: func() {
			p.arrive(session.Reply{Path: place.Path})
		}})
	}
	if popup.Options = append(popup.Options, widget.Option{Name: "New room", Do: p.newRoom}); p.Disc != nil {
		popup.Options = append(popup.Options, widget.Option{Name: "New scene", Help: "A clip with moves to make.", Do: p.newScene})
	}
	p.Ask(popup)
}

func (p *Panel) footage() {
	p.Do("Reading", session.Files{}, func(r session.Reply) {
		popup := widget.Popup{Title: "Add footage", Help: "Put your own videos in the game's folder, and they are listed here."}
		for _, name := range r.Files {
			if engine.IsVideo(name) && !strings.HasPrefix(name, "kit/") && !p.onDisc(name) {
				popup.Options = append(popup.Options, widget.Option{Name: name, Do: func() { p.Do("Converting "+name, session.Footage{File: name}, nil) }})
			}
		}
		for _, part := range kit.Parts() {
			if part.Footage != "" && p.Disc == nil {
				popup.Options = append(popup.Options, widget.Option{Name: part.Name, Help: part.Help, Note: "starter kit", Do: func() {
					p.Change("adding footage", func(session.Reply) { p.Say("The clips are " + strings.Join(p.Names("clip"), ", ") + ".") }, session.Take{Part: part.Name})
				}})
			}
		}
		if popup.Options == nil {
			p.Say("Put a video in the game's folder first.")
			return
		}
		p.Ask(popup)
	})
}

func (p *Panel) onDisc(name string) bool {
	for _, file := range p.Disc {
		if file.Origin == name {
			return true
		}
	}
	return false
}
