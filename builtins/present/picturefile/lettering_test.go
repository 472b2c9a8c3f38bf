//go:build !js

package picturefile

import "testing"

func TestNoCharacterVanishes(t *testing.T) {
	for extension, want := range map[string]string{".png": "misère φ <U+77F3>", ".pdf": "misère <U+03C6> <U+77F3>"} {
		if got := drawable(extension, "mise\u0300re φ 石"); got != want {
			t.Errorf("%s: got %q, want %q", extension, got, want)
		}
	}
}
