package partizan

import (
	"context"
	"strconv"
	"strings"

	"nimlab/builtins/base/limits"
)

// Text spells v as the field does: "-3/4", "*2", "^", "v*", "1*", "{1|0}". Two ups are "^^", and
// three "^3". A form that is small in memory can be vast in print, so the limit applies.
func (v Value) Text(job *limits.Job) (string, error) {
	for room := 1 << 10; ; room *= 4 {
		if err := job.Reserve("the text of this value", 2*limits.Bytes(room)); err != nil {
			return "", err
		}
		if text := v.appendText(nil, room); len(text) <= room {
			return string(text), nil
		}
		if err := job.Stopped(); err != nil {
			return "", err
		}
	}
}

// String is Text, cut short to fit in a line.
func (v Value) String() string {
	const room = 60
	text := string(v.appendText(nil, room))
	if len(text) > room {
		return text[:room] + "..."
	}
	return text
}

// appendText stops soon after the text has outgrown its room.
func (v Value) appendText(text []byte, room int) []byte {
	if v.isSimple() {
		return append(text, v.simpleText()...)
	}
	for _, side := range sides {
		separator := "{|"[side]
		for option := range v.options(side) {
			if len(text) > room {
				return text
			}
			text, separator = option.appendText(append(text, separator), room), ','
		}
	}
	return append(text, '}')
}

func (v Value) simpleText() (text string) {
	if v.IsNumber() || v.number.sign() != 0 {
		text = v.number.String()
	}
	s, arrow := v.form(), "^"
	if s.ups < 0 {
		s.ups, arrow = -s.ups, "v"
	}
	if s.ups > 2 {
		text += arrow + strconv.Itoa(s.ups)
	} else {
		text += strings.Repeat(arrow, s.ups)
	}
	if s.star > 0 {
		text += "*"
	}
	if s.star > 1 {
		text += strconv.Itoa(s.star)
	}
	return text
}

// GobEncode implements gob.GobEncoder, so that a value can be sent to another process.
func (v Value) GobEncode() ([]byte, error) {
	text, err := v.Text(limits.NewJob(context.Background()))
	return []byte(text), err
}

// GobDecode implements gob.GobDecoder.
func (v *Value) GobDecode(text []byte) (err error) {
	*v, err = new(Calculator).Parse(limits.NewJob(context.Background()), string(text))
	return err
}
