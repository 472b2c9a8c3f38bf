package picturefile

import (
	"errors"
	"io"
)

func writeWithFont(io.Writer, sheet, string) error {
	return errors.New("a PDF needs the nimlab program; here, end the name in .svg or .png")
}
