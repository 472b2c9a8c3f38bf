package text

import (
	"bufio"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestDecoderReadsEveryEncodingAByteAtATime(t *testing.T) {
	for _, saved := range []string{"1\né\n", "\xef\xbb\xbf1\né\n", "\xff\xfe1\x00\n\x00\xe9\x00\n\x00", "\xfe\xff\x001\x00\n\x00\xe9\x00\n"} {
		got, err := io.ReadAll(NewDecoder(iotest.OneByteReader(strings.NewReader(saved))))
		if string(got) != "1\né\n" || err != nil {
			t.Errorf("%q: got %q, %v", saved, got, err)
		}
	}
}

// failingReader stands for a pipe on which nothing more has been written yet.
type failingReader struct{ *testing.T }

func (r failingReader) Read([]byte) (int, error) {
	r.Error("the decoder waits for more than the line")
	return 0, io.EOF
}

func TestDecoderDoesNotWaitAfterALine(t *testing.T) {
	for saved, want := range map[string]string{"\n": "\n", "1\n": "1\n", "take 1\n": "take 1\n", "\xff\xfe1\x00\n\x00": "1\n"} {
		pipe := io.MultiReader(strings.NewReader(saved), failingReader{t})
		if got, _ := bufio.NewReader(NewDecoder(pipe)).ReadString('\n'); got != want {
			t.Errorf("%q: got %q", saved, got)
		}
	}
}
