package text

import (
	"io"
	"strings"
)

// Stream makes a reader of text that comes in pieces, such as typed lines. It calls next only
// once the last piece has been read. After an error from next, a later read calls it again.
func Stream(next func() (piece string, err error)) io.Reader { return &stream{next: next} }

type stream struct {
	next func() (string, error)
	rest strings.Reader // of the last piece
}

func (s *stream) Read(buffer []byte) (int, error) {
	for s.rest.Len() == 0 {
		piece, err := s.next()
		if err != nil {
			return 0, err
		}
		s.rest.Reset(piece)
	}
	return s.rest.Read(buffer)
}
