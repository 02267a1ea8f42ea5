//go:build !windows

package term

import "os"

func enableStyles(*os.File) bool { return true }
