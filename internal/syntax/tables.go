//go:build !js

package syntax

import (
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/unicode/runenames"
)

// This file holds the uses of large tables, which the static playground does without: see tables_js.go.

func unicodeName(r rune) string { return runenames.Name(r) }

// lookupCJK is the part of lookupEncoding for Chinese, Japanese and Korean.
func lookupCJK(name string) (found encoding.Encoding, ok bool) {
	switch name {
	case "gbk", "936", "cp936", "ms936", "gb2312", "chinese", "csiso58gb231280", "euc_cn", "euccn", "eucgb2312_cn",
		"gb2312_1980", "gb2312_80", "iso_ir_58", "x_mac_simp_chinese":
		return simplifiedchinese.GBK, true
	case "gb18030", "gb18030_2000":
		return simplifiedchinese.GB18030, true
	case "big5", "big5_tw", "csbig5", "x_mac_trad_chinese", "cp950", "950", "ms950", "big5hkscs", "big5_hkscs", "hkscs":
		return traditionalchinese.Big5, true
	case "shift_jis", "csshiftjis", "s_jis", "shiftjis", "sjis", "x_mac_japanese", "cp932", "932", "ms932", "ms_kanji",
		"mskanji":
		return japanese.ShiftJIS, true
	case "euc_jp", "eucjp", "u_jis", "ujis":
		return japanese.EUCJP, true
	case "iso2022_jp", "csiso2022jp", "iso2022jp", "iso_2022_jp":
		return japanese.ISO2022JP, true
	case "euc_kr", "euckr", "korean", "ks_c_5601", "ks_c_5601_1987", "ks_x_1001", "ksc5601", "ksx1001", "x_mac_korean",
		"cp949", "949", "ms949", "uhc":
		return korean.EUCKR, true
	}
	return nil, false
}
