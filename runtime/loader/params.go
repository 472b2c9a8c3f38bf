package loader

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
)

// SplitParams takes apart "st_wythoff:2,3". Whole numbers become float64, and the rest stay text.
func SplitParams(spelt string) (name string, params []any, err error) {
	volume := len(filepath.VolumeName(spelt))
	name, list, found := strings.Cut(spelt[volume:], ":")
	name = strings.TrimSpace(spelt[:volume] + name)
	if !found {
		return name, nil, nil
	}
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		digits := strings.TrimPrefix(item, "-")
		n, err := strconv.ParseFloat(item, 64)
		switch {
		case item == "":
			return "", nil, fmt.Errorf("%q has an empty parameter; write them as in st_wythoff:2,3", text.Clip(spelt, 60))
		case digits == "" || strings.Trim(digits, "0123456789") != "":
			params = append(params, item)
		case err != nil || max(n, -n) > game.MaxTokens:
			return "", nil, fmt.Errorf("the parameter %s is too large: numbers from 2^53 up are not exact", text.Clip(item, 30))
		default:
			params = append(params, n)
		}
	}
	return name, params, nil
}

// joinParams is the reverse of SplitParams.
func joinParams(name string, params []any) string {
	separator := ":"
	for _, param := range params {
		if n, ok := param.(float64); ok {
			param = game.StateText(n)
		}
		name, separator = name+separator+fmt.Sprint(param), ","
	}
	return name
}
