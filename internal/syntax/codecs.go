package syntax

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// lookupEncoding finds an encoding by any of Python's names for it; UTF-8 is nil. The indexes of x/text
// spell names otherwise, and build maps at every start.
func lookupEncoding(name string) (found encoding.Encoding, ok bool) {
	if name == "" {
		return nil, true
	}
	name = strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '-' || r == '_' || r == '.' }), "_")
	// Python allows a suffix on these, for Emacs's "utf-8-unix".
	for _, stem := range [...]string{"utf_8", "latin_1", "iso_8859_1"} {
		if strings.HasPrefix(name, stem+"_") {
			name = stem
		}
	}
	if name == "iso_latin_1" || strings.HasPrefix(name, "iso_latin_1_") {
		name = "latin_1"
	}
	switch name {
	case "utf_8", "cp65001", "u8", "utf", "utf8", "utf8_ucs2", "utf8_ucs4":
		return nil, true
	case "ascii", "646", "ansi_x3_4_1968", "ansi_x3_4_1986", "cp367", "csascii", "ibm367", "iso646_us",
		"iso_646_irv_1991", "iso_ir_6", "us", "us_ascii":
		return ascii{}, true
	case "latin_1", "8859", "cp819", "csisolatin1", "ibm819", "iso8859", "iso8859_1", "iso_8859_1", "iso_8859_1_1987",
		"iso_ir_100", "l1", "latin", "latin1":
		return charmap.ISO8859_1, true
	case "iso8859_2", "csisolatin2", "iso_8859_2", "iso_8859_2_1987", "iso_ir_101", "l2", "latin2":
		return charmap.ISO8859_2, true
	case "iso8859_3", "csisolatin3", "iso_8859_3", "iso_8859_3_1988", "iso_ir_109", "l3", "latin3":
		return charmap.ISO8859_3, true
	case "iso8859_4", "csisolatin4", "iso_8859_4", "iso_8859_4_1988", "iso_ir_110", "l4", "latin4":
		return charmap.ISO8859_4, true
	case "iso8859_5", "csisolatincyrillic", "cyrillic", "iso_8859_5", "iso_8859_5_1988", "iso_ir_144":
		return charmap.ISO8859_5, true
	case "iso8859_6", "arabic", "asmo_708", "csisolatinarabic", "ecma_114", "iso_8859_6", "iso_8859_6_1987",
		"iso_ir_127":
		return charmap.ISO8859_6, true
	case "iso8859_7", "csisolatingreek", "ecma_118", "elot_928", "greek", "greek8", "iso_8859_7", "iso_8859_7_1987",
		"iso_ir_126":
		return charmap.ISO8859_7, true
	case "iso8859_8", "csisolatinhebrew", "hebrew", "iso_8859_8", "iso_8859_8_1988", "iso_ir_138":
		return charmap.ISO8859_8, true
	case "iso8859_9", "csisolatin5", "iso_8859_9", "iso_8859_9_1989", "iso_ir_148", "l5", "latin5":
		return charmap.ISO8859_9, true
	case "iso8859_10", "csisolatin6", "iso_8859_10", "iso_8859_10_1992", "iso_ir_157", "l6", "latin6":
		return charmap.ISO8859_10, true
	case "iso8859_13", "iso_8859_13", "l7", "latin7":
		return charmap.ISO8859_13, true
	case "iso8859_14", "iso_8859_14", "iso_8859_14_1998", "iso_celtic", "iso_ir_199", "l8", "latin8":
		return charmap.ISO8859_14, true
	case "iso8859_15", "iso_8859_15", "l9", "latin9":
		return charmap.ISO8859_15, true
	case "iso8859_16", "iso_8859_16", "iso_8859_16_2001", "iso_ir_226", "l10", "latin10":
		return charmap.ISO8859_16, true
	case "cp874", "tis_620", "iso_ir_166", "tis620", "tis_620_0", "tis_620_2529_0", "tis_620_2529_1", "iso8859_11",
		"iso_8859_11", "iso_8859_11_2001", "thai":
		return charmap.Windows874, true
	case "cp1250", "1250", "windows_1250":
		return charmap.Windows1250, true
	case "cp1251", "1251", "windows_1251":
		return charmap.Windows1251, true
	case "cp1252", "1252", "windows_1252":
		return charmap.Windows1252, true
	case "cp1253", "1253", "windows_1253":
		return charmap.Windows1253, true
	case "cp1254", "1254", "windows_1254":
		return charmap.Windows1254, true
	case "cp1255", "1255", "windows_1255":
		return charmap.Windows1255, true
	case "cp1256", "1256", "windows_1256":
		return charmap.Windows1256, true
	case "cp1257", "1257", "windows_1257":
		return charmap.Windows1257, true
	case "cp1258", "1258", "windows_1258":
		return charmap.Windows1258, true
	case "cp437", "437", "cspc8codepage437", "ibm437":
		return charmap.CodePage437, true
	case "cp850", "850", "cspc850multilingual", "ibm850":
		return charmap.CodePage850, true
	case "cp852", "852", "cspcp852", "ibm852":
		return charmap.CodePage852, true
	case "cp855", "855", "csibm855", "ibm855":
		return charmap.CodePage855, true
	case "cp858", "858", "csibm858", "ibm858":
		return charmap.CodePage858, true
	case "cp860", "860", "csibm860", "ibm860":
		return charmap.CodePage860, true
	case "cp862", "862", "cspc862latinhebrew", "ibm862":
		return charmap.CodePage862, true
	case "cp863", "863", "csibm863", "ibm863":
		return charmap.CodePage863, true
	case "cp865", "865", "csibm865", "ibm865":
		return charmap.CodePage865, true
	case "cp866", "866", "csibm866", "ibm866":
		return charmap.CodePage866, true
	case "koi8_r", "cskoi8r":
		return charmap.KOI8R, true
	case "koi8_u":
		return charmap.KOI8U, true
	case "mac_roman", "macintosh", "macroman":
		return charmap.Macintosh, true
	case "mac_cyrillic", "maccyrillic":
		return charmap.MacintoshCyrillic, true
	}
	return lookupCJK(name)
}

// ascii is the encoding that x/text doesn't export.
type ascii struct{}

func (ascii) NewDecoder() *encoding.Decoder {
	return &encoding.Decoder{Transformer: runes.Map(func(r rune) rune {
		if r >= utf8.RuneSelf {
			return utf8.RuneError
		}
		return r
	})}
}

func (ascii) NewEncoder() *encoding.Encoder { return &encoding.Encoder{Transformer: asciiOnly{}} }

type asciiOnly struct{ transform.NopResetter }

func (asciiOnly) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	if slices.ContainsFunc(src, func(c byte) bool { return c >= utf8.RuneSelf }) {
		return 0, 0, errors.New("a character is not ASCII")
	}
	return transform.Nop.Transform(dst, src, atEOF)
}
