//go:build !js

package picturefile

import "testing"

func TestNoCharacterVanishes(t *testing.T) {
	if got, want := drawable("mise\u0300re φ 石"), "misère φ <U+77F3>"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
