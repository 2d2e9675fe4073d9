package tiled

import (
	"maps"
	"slices"
	"strconv"

	"github.com/roundtable/roundtable/levels"
)

// readProperties returns the custom properties of e, laid over those that it inherits.
func (r *reader) readProperties(e *element, inherited levels.Properties) (levels.Properties, error) {
	own, err := r.flatten(nil, "", e.child("properties"))
	if err != nil {
		return nil, err
	}
	return r.overlay(inherited, own)
}

func (r *reader) flatten(flat levels.Properties, prefix string, list *element) (levels.Properties, error) {
	for _, p := range list.all("property") {
		name := prefix + p.attr("name")
		err := r.budget.text.spend(len(name))
		if members := p.child("properties"); members != nil && err == nil {
			flat, err = r.flatten(flat, name+".", members)
		} else if kind := p.attr("type"); kind != "class" && kind != "list" {
			flat = append(flat, levels.Property{Name: name, Value: valueOf(p)})
		}
		if err != nil {
			return nil, err
		}
	}
	return flat, nil
}

func valueOf(property *element) string {
	value, ok := property.lookup("value")
	if !ok {
		return string(property.text) // TMX saves text of several lines so
	}
	if property.attr("type") == "float" {
		// The two formats spell large and small numbers differently.
		if n, err := strconv.ParseFloat(value, 64); err == nil {
			return strconv.FormatFloat(n, 'f', -1, 64)
		}
	}
	return value
}

// overlay returns both sets as one, sorted by name. Where they share a name, over wins.
func (r *reader) overlay(under, over levels.Properties) (levels.Properties, error) {
	values := map[string]string{}
	for _, p := range slices.Concat(under, over) {
		if err := r.budget.text.spend(len(p.Name) + len(p.Value)); err != nil {
			return nil, err
		}
		values[p.Name] = p.Value
	}
	var merged levels.Properties
	for _, name := range slices.Sorted(maps.Keys(values)) {
		merged = append(merged, levels.Property{Name: name, Value: values[name]})
	}
	return merged, r.budget.details.spend(len(merged))
}
