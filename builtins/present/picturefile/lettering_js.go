package picturefile

import (
	"errors"
	"io"
)

var errNoFont = errors.New("a PDF needs the nimlab program; here, end the name in .svg or .png")

func writePNG(io.Writer, sheet) error { return errNoFont }
func writePDF(io.Writer, sheet) error { return errNoFont }
