package cpython

import (
	"maps"
	"slices"
	"strings"

	"github.com/mro/mro/internal/dotted"
)

// InLibrary reports whether a top-level name belongs to the standard library on any platform,
// as sys.stdlib_module_names does.
func (v Version) InLibrary(top string) bool { return (*libraries.get(v, "library", decodeNames))[top] }

var libraries cache[map[string]bool]

func decodeNames(v Version, key string) *map[string]bool {
	rows, _, _ := v.find(key)
	names := make(map[string]bool, 320)
	for name := range rows.named() {
		names[name] = true
	}
	return &names
}

// The library is recorded on Linux. A module that differs on macOS or Windows also has a record "platform NAME".
// Its first row has a Presence for each of linux, darwin and win32. The others have one for each of darwin and win32,
// and are about a global, or about a member of a native class ("socket.ioctl"). After that comes the global that
// the name is an alias of, if any, or the letter of the member's kind.

// Presence says whether a platform has a module or a name.
type Presence byte

// The presences, as the table spells them.
const (
	AsRecorded Presence = '=' // for a name: it has the value that it has on Linux, or is absent as it is there
	Present    Presence = '+' // for a name: its value need not be that of Linux
	Absent     Presence = '-'
	Unsure     Presence = '?'
)

// RecordedPlatform is the sys.platform on which the library is recorded.
const RecordedPlatform = "linux"

type differences struct {
	module string         // a Presence for each of linux, darwin and win32
	names  map[string]row // the fields after the name
}

var platformDifferences cache[differences]

func (v Version) differences(module string) *differences {
	return platformDifferences.get(v, module, func(v Version, module string) *differences {
		rows, head, ok := v.find("platform " + module)
		if !ok {
			return &differences{module: "+++"}
		}
		return &differences{head.next(), maps.Collect(rows.named())}
	})
}

// HasModule says whether a module can be imported on a sys.platform, in a usual, complete build.
func (v Version) HasModule(name, platform string) Presence {
	top, _, isSubmodule := strings.Cut(name, ".")
	if !v.InLibrary(top) {
		return Absent
	}
	recorded := v.Module(name) != nil
	if recorded && platform == RecordedPlatform {
		return Present
	}
	switch on := v.differences(name).module; {
	case on == "+++" && isSubmodule && !recorded:
		return Absent
	case platform == RecordedPlatform:
		return Presence(on[0])
	case platform == "darwin":
		return Presence(on[1])
	case platform == "win32":
		return Presence(on[2])
	case on == "+++" || name == "posix": // os needs either this or nt
		return Present
	case on == "--+":
		return Absent
	}
	return Unsure
}

// HasGlobal says whether a module has a global on a sys.platform. If only other platforms than Linux have it,
// it may be an alias of a recorded global, as WindowsError is of OSError.
func (v Version) HasGlobal(module, name, platform string) (presence Presence, alias string) {
	if platform == RecordedPlatform {
		return AsRecorded, ""
	}
	record, differences := v.Module(module), v.differences(module)
	fields, differs := differences.names[name]
	if record == nil && !differs { // such a module's stub may be incomplete
		return Unsure, ""
	}
	recorded := record != nil && record.globals[name] != ""
	if differs {
		return presenceOn(platform, fields.next(), recorded), fields.next()
	}
	// Stubs leave out most private names.
	private := dotted.IsPrivate(name)
	if private && !recorded && record.Native && len(differences.names) > 0 && module != "builtins" {
		return Unsure, ""
	}
	return AsRecorded, ""
}

// presenceOn picks from the presences on darwin and win32. Any other platform is taken for some kind of Unix.
func presenceOn(platform, on string, recorded bool) Presence {
	switch {
	case platform == "darwin", on == "++":
		return Presence(on[0])
	case platform == "win32":
		return Presence(on[1])
	case Presence(on[0]) == AsRecorded && !recorded:
		return AsRecorded
	}
	return Unsure
}

// AddedGlobals returns, sorted, the public globals that a module has on a platform and lacks on Linux.
func (v Version) AddedGlobals(module, platform string) (names []string) {
	if platform == RecordedPlatform {
		return nil
	}
	record := v.Module(module)
	for _, name := range slices.Sorted(maps.Keys(v.differences(module).names)) {
		if name[0] == '_' || strings.Contains(name, ".") || record != nil && record.globals[name] != "" {
			continue
		}
		if presence, _ := v.HasGlobal(module, name, platform); presence == Present {
			names = append(names, name)
		}
	}
	return names
}

// MembersOn is Members on a sys.platform. Only those of native classes are known to differ.
func (c *Class) MembersOn(platform string) []Member {
	members := c.Members()
	if platform == RecordedPlatform || !c.Native {
		return members
	}
	for key, fields := range c.version.differences(c.Module).names {
		name, ok := strings.CutPrefix(key, c.QualName+".")
		if !ok {
			continue
		}
		i, recorded := slices.BinarySearchFunc(members, name, func(m Member, name string) int { return strings.Compare(m.Name, name) })
		switch presence := presenceOn(platform, fields.next(), recorded); {
		case presence == Absent && recorded:
			members = slices.Concat(members[:i], members[i+1:])
		case presence == Present && !recorded:
			added := Member{Name: name, Kind: MemberKind(strings.Index(memberLetters, fields.next()))}
			members = slices.Concat(members[:i], []Member{added}, members[i:])
		}
	}
	return members
}
