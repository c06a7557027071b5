import { changeView, followView } from "./address";
import { findAll } from "./dom";

type Field = HTMLInputElement | HTMLSelectElement;

const isBox = (field: Field): field is HTMLInputElement => field.type === "checkbox";

function fill(field: Field, value: string): void {
  if (isBox(field)) {
    field.checked = !value.split(",").includes(field.value);
  } else if (field.value !== value) {
    // A link can name a choice that the data no longer has. The box must still say what is filtered.
    const isMissing = field instanceof HTMLSelectElement && ![...field.options].some((o) => o.value === value);
    if (isMissing) field.append(new Option(value, value));
    field.value = value;
  }
}

/**
 * Keeps a form and the view in step, each field under its name. Checkboxes that share a name give the
 * list of those that are not ticked. Any change also clears the values named in `dependent`.
 */
export function bindFilters(form: HTMLFormElement, ...dependent: string[]): void {
  const fields = findAll<Field>("[name]", form);
  const cleared = (names: string[]) => Object.fromEntries(names.map((name) => [name, ""]));
  const unticked = (name: string) =>
    fields.filter((f) => f.name === name && isBox(f) && !f.checked).map((f) => f.value);

  for (const field of fields) {
    field.addEventListener("input", () => {
      const value = isBox(field) ? unticked(field.name).join(",") : field.value;
      changeView({ ...cleared(dependent), [field.name]: value }, isBox(field) ? undefined : field.name);
    });
  }
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    changeView(cleared([...dependent, ...fields.map((field) => field.name)]));
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  followView((view) => {
    // A link may give a key several values, which its one box must then name together.
    for (const field of fields) fill(field, view.getAll(field.name).join(" or "));
  });
}
