package value

import "encoding/json"

// Marshal returns the value as JSON, or nil if it is absent. Unlike the tags of ACK's types it keeps an empty map
// inside, which is how those types write a choice such as WAF's `none: {}`.
func (v Value) Marshal() []byte {
	if v.Absent() {
		return nil
	}
	return appendJSON(nil, v)
}

func appendJSON(out []byte, v Value) []byte {
	switch {
	case v.InDocument() || v.Kind() < Struct:
		return appendPlain(out, v.Interface())
	case v.Kind() == List:
		out = append(out, '[')
		for i := range v.Len() {
			out = appendJSON(appendComma(out), v.Index(i))
		}
		return append(out, ']')
	}
	out = append(out, '{')
	for _, k := range v.Keys() {
		if member := v.Get(k); k.Field == nil || !member.Absent() || member.Kind() == Map {
			out = appendJSON(append(appendPlain(appendComma(out), k.Name), ':'), member)
		}
	}
	return append(out, '}')
}

// appendComma adds none ahead of the first element or member.
func appendComma(out []byte) []byte {
	if last := out[len(out)-1]; last == '[' || last == '{' {
		return out
	}
	return append(out, ',')
}

func appendPlain(out []byte, plain any) []byte {
	encoded, _ := json.Marshal(plain) // What JSON cannot hold is no part of a spec.
	return append(out, encoded...)
}
