//go:build !js

package web

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// Key is a user's secret, from which the token of each project's server is derived.
type Key string

// NewKey returns a random key.
func NewKey() Key { return Key(rand.Text()) }

// LoadKey returns the key in a file that only its owner can read. It makes a new one if there is none,
// or if others could have read the old.
func LoadKey(path string) (key Key, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	file, err := lockedfile.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600) // two servers may start at once
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	content, err := io.ReadAll(file)
	if err != nil {
		return "", err
	}
	saved, fresh := Key(strings.TrimSpace(string(content))), NewKey()
	exposed := runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 // there, the folder's rights protect it
	if len(saved) >= len(fresh) && !exposed {
		return saved, nil
	}
	if err := errors.Join(file.Chmod(0o600), file.Truncate(0)); err != nil {
		return "", err
	}
	_, err = file.WriteAt([]byte(fresh+"\n"), 0)
	return fresh, err
}

// access admits the browsers that have been shown one project's token. The token is the same after a restart
// and on any port, so bookmarks go on working, and it opens no other project.
type access struct{ token, cookieName string }

func newAccess(key Key, root string) access {
	derive := func(purpose string, length int) string {
		mac := hmac.New(sha256.New, []byte(key))
		mac.Write([]byte(purpose + "\x00" + root))
		return hex.EncodeToString(mac.Sum(nil)[:length])
	}
	// A browser keeps one set of cookies for all ports, so each project's needs a name of its own.
	return access{token: derive("token", 16), cookieName: "mro-" + derive("cookie", 4)}
}

// admit reports whether a request has the token, in its cookie or in its address. The latter sets the cookie.
func (a access) admit(w http.ResponseWriter, r *http.Request) bool {
	const lifetime = 365 * 24 * time.Hour
	isToken := func(text string) bool { return hmac.Equal([]byte(text), []byte(a.token)) }
	if isToken(r.URL.Query().Get("token")) {
		http.SetCookie(w, &http.Cookie{
			Name: a.cookieName, Value: a.token, Path: "/", MaxAge: int(lifetime.Seconds()), HttpOnly: true, SameSite: http.SameSiteLaxMode,
		})
		return true
	}
	cookie, err := r.Cookie(a.cookieName)
	return err == nil && isToken(cookie.Value)
}
