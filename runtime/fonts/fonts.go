// Package fonts holds the cabinet's typefaces. They come from Debian's
// fonts-bebas-neue, fonts-play and fonts-dseg, and their licences lie beside them.
package fonts

import _ "embed"

// Headline is Bebas Neue Bold: tall capitals for titles.
//
//go:embed BebasNeue-Bold.otf
var Headline []byte

// Bold is Play Bold, for labels.
//
//go:embed Play-Bold.ttf
var Bold []byte

// Regular is Play Regular, for sentences.
//
//go:embed Play-Regular.ttf
var Regular []byte

// Segments is DSEG7 Classic Bold Italic, for score digits.
//
//go:embed DSEG7Classic-BoldItalic.ttf
var Segments []byte
