package assistant

import (
	"github.com/google/jsonschema-go/jsonschema"

	"github.com/reactions/reactions/internal/report/table"
)

// rowSchema describes a row by its typed columns. None is required, since a caller may choose among them.
func rowSchema(columns []table.Column) *jsonschema.Schema {
	row := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	for _, c := range columns {
		row.Properties[c.Name] = cellSchema(c)
		row.PropertyOrder = append(row.PropertyOrder, c.Name)
	}
	return row
}

func cellSchema(c table.Column) *jsonschema.Schema {
	cell, kind := &jsonschema.Schema{Description: meaningOf(c)}, "number"
	switch c.Type {
	case table.TypeText:
		kind = "string"
	case table.TypeTime:
		kind, cell.Format = "string", "date-time"
	case table.TypeCount:
		kind = "integer"
	case table.TypeBoolean:
		kind = "boolean"
	case table.TypeList:
		kind, cell.Items = "array", &jsonschema.Schema{Type: "string"}
	case table.TypeObject:
		kind, cell.AdditionalProperties = "object", &jsonschema.Schema{Type: "number"}
	default:
	}
	cell.Types = []string{kind, "null"}
	return cell
}

// meaningOf adds the unit, which JSON's types lack.
func meaningOf(c table.Column) string {
	return c.Meaning + map[table.Type]string{table.TypeSeconds: " (in seconds)", table.TypeShare: " (from 0 to 1)"}[c.Type]
}
