package bot

import (
	"reflect"
	"slices"
	"testing"

	"urlbot/internal/engine"
)

// unstoredRequestFields lists the fields of engine.Request that buttons and modals deliberately omit.
var unstoredRequestFields = []string{
	"Stream", "InElement", "FirstLine", "Records", "CSV", // only the terminal sets these
	"Parts", "Sharing", // each handler sets these for its own response
	"Rules", // the App supplies its current rules
}

func TestEveryRequestFieldIsStoredOrExcluded(t *testing.T) {
	requestType := reflect.TypeFor[engine.Request]()
	for _, name := range unstoredRequestFields {
		if _, ok := requestType.FieldByName(name); !ok {
			t.Errorf("unstoredRequestFields lists %s, which is not a field of engine.Request", name)
		}
	}
	for _, field := range reflect.VisibleFields(requestType) {
		if field.Anonymous || slices.Contains(unstoredRequestFields, field.Name) {
			continue
		}
		t.Run(field.Name, func(t *testing.T) {
			var request engine.Request
			setNonZero(t, reflect.ValueOf(&request).Elem().FieldByIndex(field.Index))
			value := marshalButtonState(&invocation{}, request)
			state, ok := parseButtonState(value)
			if !ok || !reflect.DeepEqual(state.toRequest(), request) {
				t.Errorf("%s does not round-trip through %s: add it to storedRequest or unstoredRequestFields",
					field.Name, value)
			}
		})
	}
}

func TestButtonStateJSON(t *testing.T) {
	const expected = `{"v":1,"thread":"x","sharer":"x","seen":true,"ticked":["x"],"no_links":true,` +
		`"op":"x","mode":"x","keep":true,` +
		`"plus":true,"repeat":true,"again":1,"keep_plus":true,"diff":true,"whole":true,"charset":"x","lang":"x",` +
		`"composed":true,"late":true,"labels":[{"shown":"x","actual":"x"}],"text":"x","set":["x"],"remove":["x"],` +
		`"get":["x"],"pairs":true,"fix":true,"clean":true,"defang":true,"mask":true,"outline":"x"}`
	var state buttonState
	setNonZero(t, reflect.ValueOf(&state).Elem())
	if actual := marshalJSON(state); actual != expected {
		t.Errorf("button value:\n%s\nexpected:\n%s", actual, expected)
	}
}

// setNonZero sets value, and recursively its fields and elements, to a non-zero value.
func setNonZero(t *testing.T, value reflect.Value) {
	t.Helper()
	switch {
	case value.Kind() == reflect.Bool:
		value.SetBool(true)
	case value.Kind() == reflect.String:
		value.SetString("x")
	case value.CanInt():
		value.SetInt(1)
	case value.Kind() == reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		setNonZero(t, value.Index(0))
	case value.Kind() == reflect.Struct:
		for _, field := range value.Fields() {
			setNonZero(t, field)
		}
	default:
		t.Fatalf("unsupported type %s: extend setNonZero, or add the field to unstoredRequestFields", value.Type())
	}
}
